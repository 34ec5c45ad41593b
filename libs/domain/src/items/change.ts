import type { Content, ItemType, Link } from '../events/artifacts.js';
import type { Item, Project } from '../state/project.js';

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

const substanceOf = (type: ItemType, content: Fields): string =>
  JSON.stringify(['retired', ...(substance[type] ?? [])].map((field) => content[field]));

export const differsInSubstance = (type: ItemType, before: Fields, after: Fields): boolean =>
  substanceOf(type, before) !== substanceOf(type, after);

/** Two 32-bit FNV-style sums: the state keeps these in place of every text that an item ever had. */
function digestOf(text: string): string {
  let [one, other] = [0x811c9dc5, text.length];
  for (let index = 0; index < text.length; index++) {
    one = Math.imul(one ^ text.charCodeAt(index), 0x01000193);
    other = Math.imul((other << 5) ^ (other >>> 27) ^ text.charCodeAt(index), 0x9e3779b1);
  }
  return `${one >>> 0}.${other >>> 0}`;
}

/** An item's `substances` once it has this next version. */
export function substancesAfter(previous: Item, next: Content<ItemType>): Item['substances'] {
  const [before, after] = [substanceOf(previous.type, previous), substanceOf(previous.type, next)];
  if (before === after) return previous.substances;
  return [
    ...(previous.substances ?? [{ since: 1, digest: digestOf(before) }]),
    { since: next.version, digest: digestOf(after) },
  ];
}

/** A change that was taken back is no change: what counts is whether the source still says the same. */
export function hasChanged(project: Project, { key, version }: Link): boolean {
  const substances = project.items[key]?.substances;
  return substances?.findLast(({ since }) => since <= version)?.digest !== substances?.at(-1)?.digest;
}

/** The keys of the sources that changed in substance, or were withdrawn, since the links were made. */
export const changedSources = (project: Project, { links }: { links: Link[] }): string[] =>
  links.flatMap((link) => (hasChanged(project, link) ? link.key : []));
