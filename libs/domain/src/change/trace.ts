import type { ItemType, Link } from '../events/artifacts.js';
import { hasChanged } from '../items/change.js';
import {
  rulesOutsideBrief,
  rulesWithoutStory,
  screensWithoutStory,
  storiesLeftOut,
} from '../items/coverage.js';
import { isVisibleTo, liveItems, screenKey } from '../items/queries.js';
import type { Feature, Item, Project } from '../state/project.js';

/** From the top down. The backlog, the prototype, the map and the plan only gather these. */
export const tracedTypes = [
  'rule',
  'brief',
  'decision',
  'screen',
  'story',
  'module',
  'task',
  'page',
] as const;
export type Traced = Item<(typeof tracedTypes)[number]>;

export const lacks = ['brief', 'story', 'module', 'task'] as const;

export interface Trace {
  /** The live items, in order of creation. */
  items: Traced[];
  /** By key: the links to the sources that have changed or were withdrawn. */
  stale: Map<string, Link[]>;
  /** Not stale themselves, but resting on something that is. */
  atRisk: Set<string>;
  /** By key: what does not take the item on. */
  uncovered: Map<string, (typeof lacks)[number][]>;
}

const isTraced = (item: Item): item is Traced => (tracedTypes as readonly ItemType[]).includes(item.type);

/** What a change has touched, in one feature or in the whole project. */
export function traceOf(project: Project, feature?: Feature): Trace {
  const items = Object.values(project.items)
    .filter(isTraced)
    .filter((item) => !item.retired && (!feature || isVisibleTo(item, feature)));

  // A module serves every feature, and each feature answers for its own stories in it.
  const isInScope = ({ key }: Link) => {
    const source = project.items[key];
    return !feature || (source !== undefined && isVisibleTo(source, feature));
  };
  const stale = new Map<string, Link[]>();
  const restingOn = new Map<string, string[]>();
  for (const { key, links } of items) {
    const changed = links.filter((link) => hasChanged(project, link) && isInScope(link));
    if (changed.length > 0) stale.set(key, changed);
    for (const link of links) addTo(restingOn, link.key, key);
  }

  // A set's loop also visits what is added during it.
  const touched = new Set(stale.keys());
  for (const key of touched) for (const below of restingOn.get(key) ?? []) touched.add(below);
  const atRisk = new Set(items.flatMap(({ key }) => (touched.has(key) && !stale.has(key) ? key : [])));

  return {
    items,
    stale,
    atRisk,
    uncovered: uncoveredIn(project, feature ? [feature] : Object.values(project.features)),
  };
}

function uncoveredIn(project: Project, features: Feature[]): Trace['uncovered'] {
  const uncovered: Trace['uncovered'] = new Map();
  const mark = (keys: string[], lacking: (typeof lacks)[number]) => {
    for (const key of keys) if (!uncovered.get(key)?.includes(lacking)) addTo(uncovered, key, lacking);
  };
  for (const feature of features) {
    mark(rulesOutsideBrief(project, feature), 'brief');
    mark(rulesWithoutStory(project, feature), 'story');
    mark(
      screensWithoutStory(project, feature).map((id) => screenKey(feature, id)),
      'story',
    );
    mark(storiesLeftOut(project, feature, liveItems(project, feature, 'module')), 'module');
    mark(storiesLeftOut(project, feature, liveItems(project, feature, 'task')), 'task');
  }
  return uncovered;
}

function addTo<T>(lists: Map<string, T[]>, key: string, entry: T): void {
  const list = lists.get(key);
  if (list) list.push(entry);
  else lists.set(key, [entry]);
}
