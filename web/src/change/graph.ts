import type { Schemas } from '../api/types';

export type TraceItem = Schemas['TraceItem'];
export type Graph = ReturnType<typeof index>;

export const marks = ['stale', 'atRisk', 'uncovered'] as const;
export type Mark = (typeof marks)[number];

/** These gather many unrelated items, so a line that ran on through one would light up nearly everything. */
const gatherers: TraceItem['type'][] = ['brief', 'module'];

function neighbours(links: Schemas['Trace']['links'], near: 'from' | 'to', far: 'from' | 'to') {
  const lists = new Map(links.map((link) => [link[near], [] as string[]]));
  for (const link of links) lists.get(link[near])?.push(link[far]);
  return (key: string) => lists.get(key) ?? [];
}

function index(trace: Schemas['Trace']) {
  const items = new Map(trace.items.map((item) => [item.key, item]));
  const stale = new Map(trace.stale.map(({ key, sources }) => [key, sources]));
  const atRisk = new Set(trace.atRisk);
  const begun = new Set(trace.items.map(({ type }) => type));
  const above = neighbours(trace.links, 'to', 'from');
  const below = neighbours(trace.links, 'from', 'to');

  function reach(start: string, next: (key: string) => string[]): Set<string> {
    // A set's loop also visits what is added during it.
    const found = new Set(next(start));
    for (const key of found) for (const further of next(key)) found.add(further);
    found.delete(start);
    return found;
  }
  const isGatherer = (key: string) => gatherers.some((type) => type === items.get(key)?.type);
  const line = (start: string, next: typeof above) =>
    reach(start, (key) => (key !== start && isGatherer(key) ? [] : next(key)));

  /** A stage that has not begun leaves nothing out. */
  const gapsOf = (item?: TraceItem) => item?.lacks?.filter((type) => begun.has(type)) ?? [];
  const has = (mark: Mark, key: string) =>
    mark === 'uncovered' ? gapsOf(items.get(key)).length > 0 : { stale, atRisk }[mark].has(key);

  return {
    items,
    stale,
    gapsOf,
    has,
    whyOf: (key: string) => line(key, above),
    restingOn: (key: string) => line(key, below),
    /** What puts an item at risk. */
    staleAbove: (key: string) => [...reach(key, above)].filter((source) => stale.has(source)),
  };
}

const graphs = new WeakMap<Schemas['Trace'], Graph>();

/** A trace by key, and each link from both its ends. It is built once, however many rows ask. */
export function graphOf(trace: Schemas['Trace']): Graph {
  const graph = graphs.get(trace) ?? index(trace);
  graphs.set(trace, graph);
  return graph;
}
