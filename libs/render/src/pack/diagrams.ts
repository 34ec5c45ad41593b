import { type Content, type Feature, type Project, soleItem } from '#domain';
import { flowchart, type Flowchart, type FlowNode } from './flowchart.js';
import { type Words, wordsFor } from './words/index.js';

export type Graph = Pick<Flowchart, 'nodes' | 'edges'>;
type Module = Content<'module'>;

const systemId = 's0';

export function c4ContextDiagram(project: Project, feature: Feature): string | undefined {
  const c4 = soleItem(project, feature, 'c4');
  if (!c4) return undefined;
  const words = wordsFor(project.language);
  return flowchart({ ...contextGraph(c4, words), sayLeftOut: words.arrowsLeftOut });
}

export function contextGraph(c4: Content<'c4'>, words: Words): Graph {
  const { nodes, edges } = surroundings(c4, words);
  const system: FlowNode = { id: systemId, kind: 'system', name: c4.systemName, details: [c4.description] };
  return { nodes: [system, ...nodes], edges };
}

/** The containers are the modules of the current map, so the two cannot disagree. */
export function c4ContainerDiagram(project: Project, feature: Feature): string | undefined {
  const c4 = soleItem(project, feature, 'c4');
  const map = soleItem(project, feature, 'map');
  if (!c4 || !map) return undefined;
  const words = wordsFor(project.language);
  const outside = surroundings(c4, words);
  const inside = moduleGraph(map.modules, (module) => [`(${module.stack})`, module.responsibility]);
  return flowchart({
    nodes: outside.nodes,
    boundary: { id: systemId, name: c4.systemName, nodes: inside.nodes },
    edges: [...outside.edges, ...inside.edges],
    sayLeftOut: words.arrowsLeftOut,
  });
}

export function moduleMapDiagram(project: Project, feature: Feature): string | undefined {
  const map = soleItem(project, feature, 'map');
  if (!map) return undefined;
  const words = wordsFor(project.language);
  const graph = moduleGraph(map.modules, ({ path, stories }) => [path, words.storyCount(stories.length)]);
  return flowchart({ ...graph, sayLeftOut: words.arrowsLeftOut });
}

function surroundings({ actors }: Content<'c4'>, words: Words): Graph {
  const nodes = actors.map(({ name, kind, description }, index): FlowNode => ({
    id: `a${index}`,
    kind: kind === 'person' ? 'person' : 'outside',
    name,
    details: [`(${words.actorKinds[kind]})`, description],
  }));
  return { nodes, edges: nodes.map(({ id, kind }) => (kind === 'person' ? [id, systemId] : [systemId, id])) };
}

export function moduleGraph(modules: Module[], detailsOf: (module: Module) => FlowNode['details']): Graph {
  const ids = new Map(modules.map(({ name }, index) => [name, `m${index}`]));
  return {
    nodes: modules.map((module, index) => ({
      id: `m${index}`,
      kind: 'module',
      name: module.name,
      details: detailsOf(module),
    })),
    edges: modules.flatMap(({ dependsOn }, index) =>
      dependsOn.flatMap((name) => ids.get(name) ?? []).map((to): [string, string] => [`m${index}`, to]),
    ),
  };
}
