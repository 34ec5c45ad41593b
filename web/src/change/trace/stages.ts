import type { Graph, TraceItem } from '../graph';

/** From the person's words down to what gets built, each stage with its kinds of item in order. */
const typesOfStage = {
  words: ['document', 'message'],
  rules: ['rule'],
  design: ['brief', 'decision', 'screen'],
  stories: ['story'],
  build: ['module', 'task', 'page'],
} satisfies Record<string, TraceItem['type'][]>;

export type Stage = keyof typeof typesOfStage;
export const stages = Object.keys(typesOfStage) as Stage[];

export type Light = 'selected' | 'why' | 'rests';

/** The selected item, why it exists, and what rests on it. */
export function lightsOf(graph: Graph, selected: string | undefined): Map<string, Light> {
  if (selected === undefined) return new Map();
  return new Map<string, Light>([
    ...[...graph.whyOf(selected)].map((key) => [key, 'why'] as const),
    ...[...graph.restingOn(selected)].map((key) => [key, 'rests'] as const),
    [selected, 'selected'],
  ]);
}

/** What is lit comes first, so that a whole line reads across the top however long the lists are. */
export function itemsOfStage(stage: Stage, items: TraceItem[], lights: Map<string, Light>): TraceItem[] {
  const rank = ({ key }: TraceItem) => (lights.get(key) === 'selected' ? 0 : lights.has(key) ? 1 : 2);
  return typesOfStage[stage]
    .flatMap((type) => items.filter((item) => item.type === type))
    .sort((one, other) => rank(one) - rank(other));
}
