import { flowchart } from '@mermaid-js/diagram-flowchart';
import mermaid from 'mermaid/slim';
import { createElement, type ReactNode } from 'react';

const registered = mermaid.registerPlugins([flowchart]);

const shapes = new Set(['g', 'rect', 'path', 'text', 'tspan']);
const keptAttributes = {
  ...Object.fromEntries(['x', 'y', 'width', 'height', 'd', 'transform'].map((name) => [name, name])),
  class: 'className',
  'text-anchor': 'textAnchor',
  'font-weight': 'fontWeight',
};

/** Only geometry and text are taken from Mermaid. The looks come from the stylesheet, and so follow the theme. */
function toReact(node: Node, key: number): ReactNode {
  if (!(node instanceof Element)) return node.textContent;
  if (!shapes.has(node.localName)) return null;
  const props = Object.entries(keptAttributes).map(
    ([name, prop]) => [prop, node.getAttribute(name)] as const,
  );
  return createElement(
    node.localName,
    { key, ...Object.fromEntries(props) },
    ...[...node.childNodes].map(toReact),
  );
}

export async function draw(source: string) {
  await registered;
  const { svg, width, height } = await mermaid.render('diagram', source, {
    config: { fontSize: 14, flowchart: { wrappingWidth: 210, rankSpacing: 40, nodeSpacing: 32 } },
  });
  // Merely parsing the root's inline style would breach the content security policy.
  const drawing = new DOMParser().parseFromString(svg.replace(/^<svg[^>]*>/, '<svg>'), 'text/html');
  return { width, height, shapes: [...(drawing.querySelector('svg')?.childNodes ?? [])].map(toReact) };
}
