import type { ItemType } from '../events/artifacts.js';
import { type Feature, find, type Item, type Project } from '../state/project.js';

const sharedByFeatures: readonly ItemType[] = ['rule', 'map', 'module', 'c4', 'image', 'decision', 'tokens'];

/** Types whose keys are counted from 1 in each project. */
export const keyPrefixes = { rule: 'BR', epic: 'EP', story: 'ST', decision: 'ADR', task: 'TK' } as const;
export type CountedType = keyof typeof keyPrefixes;

/** Types of which a feature has one, or, for the architecture, the project. */
export type SoleType = 'brief' | 'backlog' | 'prototype' | 'plan' | 'map' | 'c4' | 'image' | 'tokens';

export const soleKey = (type: SoleType, feature: Feature): string =>
  sharedByFeatures.includes(type) ? type.toUpperCase() : `${type.toUpperCase()}-${feature.number}`;

export const screenKey = (feature: Feature, id: string): string => `screen:${feature.number}:${id}`;
export const moduleKey = (name: string): string => `module:${name}`;

const isOfType = <T extends ItemType>(item: Item | undefined, type: T): item is Item & Item<T> =>
  item?.type === type;

/** Whether a feature works with this item: its own, and those that the whole project shares. */
export const isVisibleTo = (item: Item, feature: Feature): boolean =>
  sharedByFeatures.includes(item.type) || item.featureIds.includes(feature.id);

export function itemOf<T extends ItemType>(project: Project, type: T, key: string): Item<T> | undefined {
  const item = find(project.items, key);
  return isOfType(item, type) ? item : undefined;
}

export const soleItem = <T extends SoleType>(project: Project, feature: Feature, type: T) =>
  itemOf(project, type, soleKey(type, feature));

/** In order of creation. */
export const liveItems = <T extends ItemType>(project: Project, feature: Feature, type: T): Item<T>[] =>
  Object.values(project.items).filter(
    (item): item is Item & Item<T> => item.type === type && !item.retired && isVisibleTo(item, feature),
  );

/** The live rules that were recorded, revised or reconfirmed in this feature. */
export const featureRules = (project: Project, feature: Feature): Item<'rule'>[] =>
  liveItems(project, feature, 'rule').filter((rule) => rule.featureIds.includes(feature.id));

/** The live rules of the feature's brief, against which coverage is judged. */
export const briefRules = (project: Project, feature: Feature): Item<'rule'>[] =>
  (soleItem(project, feature, 'brief')?.rules ?? [])
    .flatMap((key) => itemOf(project, 'rule', key) ?? [])
    .filter((rule) => !rule.retired);

/** The stories of this release: those that need a module and a task. */
export const releaseStories = (project: Project, feature: Feature): Item<'story'>[] =>
  liveItems(project, feature, 'story').filter((story) => !story.later);

export function featureOf(project: Project, { featureId }: { featureId: string }): Feature {
  const feature = project.features[featureId];
  if (!feature) throw new Error(`Project ${project.id} has no feature ${featureId}`);
  return feature;
}
