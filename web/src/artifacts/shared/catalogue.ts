import { createContext, use } from 'react';
import type { Artifacts } from '../../api/types';

export type Catalogue = ReturnType<typeof catalogueOf>;

/** A feature's items by key, and each link indexed from its far end. */
export function catalogueOf({ rules, epics, stories, decisions, prototype, map, plan }: Artifacts) {
  const screens = prototype?.prototipo.telas ?? [];
  const titled = [...rules, ...epics, ...stories, ...decisions, ...(plan?.tasks ?? [])];
  const titles = new Map([
    ...titled.map(({ key, title }) => [key, title] as const),
    ...[...screens, ...(map?.modules ?? [])].map(({ key, name }) => [key, name] as const),
  ]);
  return {
    titleOf: (key: string) => titles.get(key),
    screenKeys: (ids: string[]) => screens.filter(({ id }) => ids.includes(id)).map(({ key }) => key),
    storiesOfRule: keysBy(stories, (story) => story.rules),
    storiesOfScreen: keysBy(stories, (story) => story.screens),
    modulesOfStory: keysBy(map?.modules ?? [], (module) => module.stories),
    tasksOfStory: keysBy(plan?.tasks ?? [], (task) => task.stories),
  };
}

function keysBy<T extends { key: string }>(items: T[], namesOf: (item: T) => string[]) {
  const pairs = items.flatMap((item) => namesOf(item).map((name) => ({ name, key: item.key })));
  const index = Map.groupBy(pairs, ({ name }) => name);
  return (name: string) => index.get(name)?.map(({ key }) => key) ?? [];
}

export const CatalogueContext = createContext<Catalogue | undefined>(undefined);

export function useCatalogue(): Catalogue {
  const catalogue = use(CatalogueContext);
  if (!catalogue) throw new Error('This component belongs inside an artifact page.');
  return catalogue;
}
