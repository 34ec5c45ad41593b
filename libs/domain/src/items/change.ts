import type { Content, ItemType, Link } from '../events/artifacts.js';
import type { Project } from '../state/project.js';

/** The fields that others build on. A new title, priority or link changes none of them. */
const substance: { [T in ItemType]?: (keyof Content<T>)[] } = {
  rule: ['description', 'kind'],
  brief: ['summary', 'audience', 'successMeasures', 'outOfScope'],
  story: ['description', 'criteria'],
  screen: ['html'],
  module: ['stack', 'responsibility'],
  decision: ['context', 'decision', 'consequences'],
  image: ['image'],
  task: ['description'],
};

type Fields = Readonly<Record<string, unknown>>;

export const differsInSubstance = (type: ItemType, before: Fields, after: Fields): boolean =>
  ['retired', ...(substance[type] ?? [])].some(
    (field) => JSON.stringify(before[field]) !== JSON.stringify(after[field]),
  );

/** The keys of the sources that changed in substance, or were withdrawn, since the links were made. */
export const changedSources = (project: Project, { links }: { links: Link[] }): string[] =>
  links
    .filter(({ key, version }) => (project.items[key]?.substanceVersion ?? 0) > version)
    .map(({ key }) => key);
