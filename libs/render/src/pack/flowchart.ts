export type NodeKind = keyof typeof looks;

export interface FlowNode {
  id: string;
  kind: NodeKind;
  name: string;
  details: (string | undefined)[];
}

export interface Flowchart {
  nodes: FlowNode[];
  boundary?: { id: string; name: string; nodes: FlowNode[] };
  edges: [from: string, to: string][];
  /** Says how many arrows were too many to draw. */
  sayLeftOut: (count: number) => string;
}

/** Fills and text are both set, so that a diagram reads the same on a light page and on a dark one. */
const looks = {
  person: { open: '(', close: ')', style: 'fill:#0b3d6b,stroke:#4a86c0,color:#ffffff' },
  system: { open: '[', close: ']', style: 'fill:#1565b0,stroke:#0b3d6b,color:#ffffff' },
  module: { open: '[', close: ']', style: 'fill:#e1eefb,stroke:#1565b0,color:#10283f' },
  outside: { open: '[', close: ']', style: 'fill:#ececec,stroke:#777777,color:#222222' },
};

/** Mermaid refuses to draw more than this unless its host says otherwise. */
const mostEdges = 500;
const longestLine = 140;

const entity = (character: string) => `#${character.codePointAt(0) ?? 32};`;

function labelText(text: string): string {
  const characters = Array.from(text.replace(/[\s\p{Cc}]+/gu, ' ').trim());
  const line = characters.slice(0, longestLine).join('') + (characters.length > longestLine ? '…' : '');
  return (
    line
      .replace(/["#$%&*:;<>[\\\]_`{|}~]/g, entity)
      // Mermaid reads "direction TB" as a statement wherever it stands, even between quotes.
      .replace(/(?<=direction) /gi, entity) || entity(' ')
  );
}

function declare({ id, kind, name, details }: FlowNode): string {
  const lines = [`<b>${labelText(name)}</b>`, ...details.flatMap((line) => (line ? labelText(line) : []))];
  return `${id}${looks[kind].open}"${lines.join('<br/>')}"${looks[kind].close}`;
}

/** Ids and styles come from code; every name and description is an escaped label. */
export function flowchart({ nodes, boundary, edges, sayLeftOut }: Flowchart): string {
  const leftOut = edges.length - mostEdges;
  const outer: FlowNode[] =
    leftOut > 0 ? [...nodes, { id: 'note', kind: 'outside', name: sayLeftOut(leftOut), details: [] }] : nodes;
  const all = [...outer, ...(boundary?.nodes ?? [])];

  const lines = [
    ...outer.map(declare),
    ...(boundary
      ? [
          `subgraph ${boundary.id}["${labelText(boundary.name)}"]`,
          ...boundary.nodes.map((node) => `  ${declare(node)}`),
          'end',
          `style ${boundary.id} fill:none,stroke:#888888,stroke-dasharray:6 4`,
        ]
      : []),
    ...edges.slice(0, mostEdges).map(([from, to]) => `${from} --> ${to}`),
    ...Object.entries(looks).flatMap(([kind, { style }]) => {
      const ids = all.filter((node) => node.kind === kind).map((node) => node.id);
      return ids.length === 0 ? [] : [`classDef ${kind} ${style}`, `class ${ids.join(',')} ${kind}`];
    }),
  ];
  return ['flowchart TB', ...lines].join('\n  ');
}
