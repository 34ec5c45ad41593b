/** Each node with the nodes that it depends on. Unknown dependencies are the caller's to refuse. */
export type Graph = ReadonlyMap<string, readonly string[]>;

/**
 * Orders the nodes in waves of at most `width`, each after all that it depends on.
 * Nodes on a cycle, and those behind one, are in no wave.
 */
export function wavesOf(graph: Graph, width: number): string[][] {
  const waitingFor = new Map<string, number>();
  const dependants = new Map<string, string[]>([...graph.keys()].map((node) => [node, []]));
  for (const [node, dependencies] of graph) {
    const known = [...new Set(dependencies)].filter((dependency) => graph.has(dependency));
    waitingFor.set(node, known.length);
    for (const dependency of known) dependants.get(dependency)?.push(node);
  }

  const ready = [...graph.keys()].filter((node) => waitingFor.get(node) === 0);
  const waves: string[][] = [];
  for (let placed = 0; placed < ready.length;) {
    const wave = ready.slice(placed, placed + width);
    placed += wave.length;
    waves.push(wave);
    for (const dependant of wave.flatMap((node) => dependants.get(node) ?? [])) {
      const left = (waitingFor.get(dependant) ?? 0) - 1;
      waitingFor.set(dependant, left);
      if (left === 0) ready.push(dependant);
    }
  }
  return waves;
}

/** One cycle, as a path that ends where it began. */
export function findCycle(graph: Graph): string[] | undefined {
  const placed = new Set(wavesOf(graph, Infinity).flat());
  const isStuck = (node: string) => graph.has(node) && !placed.has(node);

  // Every stuck node depends on a stuck node, so following them must come round.
  const path = new Set<string>();
  let node = [...graph.keys()].find(isStuck);
  while (node !== undefined && !path.has(node)) {
    path.add(node);
    node = graph.get(node)?.find(isStuck);
  }
  if (node === undefined) return undefined;
  const nodes = [...path];
  return [...nodes.slice(nodes.indexOf(node)), node];
}
