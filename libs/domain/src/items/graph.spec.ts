import fc from 'fast-check';
import { findCycle, wavesOf } from './graph.js';

const graphs = fc
  .array(fc.array(fc.nat(11), { maxLength: 3 }), { minLength: 1, maxLength: 12 })
  .map(
    (rows) =>
      new Map(rows.map((row, node) => [`${node}`, row.filter((other) => other < rows.length).map(String)])),
  );
const acyclic = graphs.map(
  (graph) =>
    new Map([...graph].reverse().map(([node, all]) => [node, all.filter((other) => +other < +node)])),
);

it('places every node once, after all that it depends on, within the width', () => {
  fc.assert(
    fc.property(acyclic, fc.integer({ min: 1, max: 4 }), (graph, width) => {
      const waves = wavesOf(graph, width);
      const waveOf = (node: string) => waves.findIndex((wave) => wave.includes(node));
      expect(waves.flat().sort()).toEqual([...graph.keys()].sort());
      for (const [node, dependencies] of graph) {
        const earliest = Math.max(-1, ...dependencies.map(waveOf)) + 1;
        expect(waveOf(node)).toBeGreaterThanOrEqual(earliest);
        // It waited only for waves that were full.
        for (const wave of waves.slice(earliest, waveOf(node))) expect(wave).toHaveLength(width);
      }
      expect(Math.max(...waves.map((wave) => wave.length))).toBeLessThanOrEqual(width);
    }),
    { seed: 1 },
  );
});

it('finds a real cycle exactly when a node can reach itself', () => {
  fc.assert(
    fc.property(graphs, (graph) => {
      const reachesItself = (node: string) => {
        const reached = new Set(graph.get(node));
        for (const other of reached) for (const next of graph.get(other)) reached.add(next);
        return reached.has(node);
      };
      const cycle = findCycle(graph);
      expect(cycle !== undefined).toBe([...graph.keys()].some(reachesItself));
      cycle?.slice(1).forEach((node, index) => expect(graph.get(cycle[index])).toContain(node));
      expect(cycle?.at(0)).toBe(cycle?.at(-1));
    }),
    { seed: 2, numRuns: 300 },
  );
});

it('follows a chain of 20,000 without recursion', () => {
  const chain = new Map(Array.from({ length: 20_000 }, (_, node) => [`${node}`, [`${(node + 1) % 20_000}`]]));
  expect(findCycle(chain)).toHaveLength(20_001);
});
