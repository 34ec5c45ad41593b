import mermaid from 'mermaid';
import { parseFragment } from 'parse5';
import { noProject, type Project } from '#domain';
import { c4ContainerDiagram, c4ContextDiagram, moduleMapDiagram } from './diagrams.js';

const feature = { id: 'f', number: 1, name: 'Shop' };
const module = (name: string, dependsOn: string[] = []) => ({
  name,
  stack: name,
  responsibility: name,
  path: name,
  dependsOn,
  stories: [],
});

function projectWith(modules: object[], name?: string): Project {
  const actors = ['person', 'system'].map((kind) => ({ name, kind, description: name }));
  const c4 = name === undefined ? undefined : { type: 'c4', systemName: name, description: name, actors };
  return { ...noProject, items: { MAP: { type: 'map', modules }, ...(c4 && { C4: c4 }) } as any };
}

const descendants = (node: any): any[] => [node, ...(node.childNodes ?? []).flatMap(descendants)];
const unspaced = (text: string) => text.replace(/\s/g, '');

/** What the real Mermaid draws from a source. */
async function drawn(source: string | undefined) {
  await mermaid.parse(source!);
  const nodes = descendants(parseFragment((await mermaid.render('diagram', source!)).svg));
  const parts = nodes.flatMap(
    (node) => node.attrs?.find(({ name }: any) => name === 'data-ast')?.value ?? [],
  );
  const ofKind = (kind: string) =>
    [...new Set(parts.filter((part) => part.startsWith(kind)).map((part) => part.slice(2)))].sort();
  const texts = nodes.filter((node) => node.tagName === 'text').flatMap(descendants);
  return {
    ids: ofKind('n:'),
    edges: ofKind('e:'),
    text: unspaced(texts.map((node) => node.value ?? '').join('')),
  };
}

describe('the diagrams', () => {
  it.each([
    'api.v2',
    'say "hi" and \'bye\'',
    'a[0] (b) {c} <d>',
    '`tick` ```',
    '#35; # &quot;',
    '%% comment',
    '%%{init: {"theme": "dark"}}%%',
    'one\nend\r\ntwo --> three',
    '自行车修理',
    'ورشة الدراجات',
    'end',
    'direction LR',
    'style x fill:#fff;',
    'www.a.example 1. *b*',
    'back\\',
    ' ',
  ])('draw the same graph, with the name intact, when everything is called %j', async (name) => {
    const project = projectWith([module(name), module('web', [name])], name);
    const text = expect.stringContaining(unspaced(name));

    expect(await drawn(c4ContextDiagram(project, feature))).toEqual({
      ids: ['a0', 'a1', 's0'],
      edges: ['a0>s0', 's0>a1'],
      text,
    });
    expect(await drawn(c4ContainerDiagram(project, feature))).toEqual({
      ids: ['a0', 'a1', 'm0', 'm1'],
      edges: ['a0>s0', 'm1>m0', 's0>a1'],
      text,
    });
    expect(await drawn(moduleMapDiagram(project, feature))).toEqual({
      ids: ['m0', 'm1'],
      edges: ['m1>m0'],
      text,
    });
  });

  it("stay within Mermaid's limit on arrows, and say how many are missing", async () => {
    const names = Array.from({ length: 33 }, (_, index) => `part-${index}`);
    const project = projectWith(names.map((name, index) => module(name, names.slice(0, index))));
    const source = moduleMapDiagram(project, feature)!;

    await mermaid.parse(source);
    expect(source.match(/-->/g)).toHaveLength(500);
    expect(source).toContain('Arrows not drawn#58; 28');
  });

  it('are absent until their artifacts exist', () => {
    const onlyMap = projectWith([module('web')]);
    expect(moduleMapDiagram(noProject, feature)).toBeUndefined();
    expect(c4ContextDiagram(onlyMap, feature)).toBeUndefined();
    expect(c4ContainerDiagram(onlyMap, feature)).toBeUndefined();
  });
});
