import {
  type Feature,
  liveItems,
  type Project,
  rulesWithoutStory,
  screensWithoutStory,
  soleItem,
  storiesLeftOut,
} from '#domain';
import { wordsFor } from './words/index.js';

/** What the files are written from: a feature's live items, with each link indexed from its far end. */
export type Pack = ReturnType<typeof gatherPack>;

export function gatherPack(project: Project, feature: Feature) {
  const brief = soleItem(project, feature, 'brief');
  const map = soleItem(project, feature, 'map');
  const plan = soleItem(project, feature, 'plan');
  const stories = liveItems(project, feature, 'story');
  const decisions = liveItems(project, feature, 'decision');
  const screens = soleItem(project, feature, 'prototype')?.prototipo.telas ?? [];
  const modules = map?.modules ?? [];
  const tasks = plan?.tasks ?? [];

  // A later feature may build on an earlier one's rules, and its pack has to stand alone.
  const cited = new Set([brief ?? [], stories, screens, decisions].flat().flatMap((item) => item.rules));
  const rules = liveItems(project, feature, 'rule').filter(
    (rule) => rule.featureIds.includes(feature.id) || cited.has(rule.key),
  );
  const inBrief = new Set(brief?.rules);
  const hasBacklog = stories.length > 0;

  return {
    project,
    feature,
    words: wordsFor(project.language),
    title: brief?.title ?? feature.name,
    brief,
    rules,
    stories,
    screens,
    modules,
    decisions,
    plan,
    tasks,
    storiesOfEpic: indexBy(stories, (story) => [story.epic]),
    storiesOfRule: indexBy(stories, (story) => story.rules),
    storiesOfScreen: indexBy(stories, (story) => story.screens),
    screensOfRule: indexBy(screens, (screen) => screen.rules),
    decisionsOfRule: indexBy(decisions, (decision) => decision.rules),
    modulesOfStory: indexBy(modules, (module) => module.stories),
    tasksOfStory: indexBy(tasks, (task) => task.stories),
    /** A stage that has not begun leaves no gaps: its file says that it is still to come. */
    gaps: {
      rulesAfterBrief: new Set(
        rules.flatMap(({ key, featureIds }) =>
          brief && featureIds.includes(feature.id) && !inBrief.has(key) ? key : [],
        ),
      ),
      rulesWithoutStory: new Set(hasBacklog ? rulesWithoutStory(project, feature) : []),
      screensWithoutStory: new Set(hasBacklog ? screensWithoutStory(project, feature) : []),
      storiesWithoutModule: new Set(map ? storiesLeftOut(project, feature, modules) : []),
      storiesWithoutTask: new Set(plan ? storiesLeftOut(project, feature, tasks) : []),
    },
  };
}

export const keysOf = (items: readonly { key: string }[]): string[] => items.map(({ key }) => key);

function indexBy<T>(items: T[], namesOf: (item: T) => string[]): (name: string) => T[] {
  const index = new Map<string, T[]>();
  for (const item of items) {
    for (const name of new Set(namesOf(item))) {
      const group = index.get(name) ?? [];
      group.push(item);
      index.set(name, group);
    }
  }
  return (name) => index.get(name) ?? [];
}
