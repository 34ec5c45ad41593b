import {
  changedSources,
  type Content,
  type Feature,
  type lacks,
  liveItems,
  type Project,
  soleItem,
  traceOf,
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
  const hasBacklog = stories.length > 0;

  const trace = traceOf(project, feature);
  const lacking = <T extends { key: string }>(what: (typeof lacks)[number], items: T[]) =>
    items.filter(({ key }) => trace.uncovered.get(key)?.includes(what));
  const image = soleItem(project, feature, 'image');
  const stale = new Map([...trace.stale].map(([key, links]) => [key, keysOf(links)]));
  // The trace leaves the image out, since nothing rests on it.
  const imageSources = image ? changedSources(project, image) : [];
  if (image && imageSources.length > 0) stale.set(image.key, imageSources);
  const keys = keysOf([brief ?? [], stories, screens, modules, image ?? [], decisions, tasks].flat());
  const taskByKey = new Map(tasks.map((task) => [task.key, task]));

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
    image,
    /** The stories of this release, the most important first. */
    release: stories.filter((story) => !story.later).sort((a, b) => a.priority - b.priority),
    later: stories.filter((story) => story.later),
    epics: liveItems(project, feature, 'epic'),
    waves: (plan?.waves ?? []).map((wave) => wave.flatMap((key) => taskByKey.get(key) ?? [])),
    questions: rules.filter((rule) => rule.kind === 'question'),
    assumptions: rules.filter(isAssumed),
    /** The keys of the sources that changed under an item. */
    changedUnder: (key: string) => stale.get(key) ?? [],
    stale: keys.filter((key) => stale.has(key)),
    atRisk: keys.filter((key) => trace.atRisk.has(key)),
    storiesOfEpic: indexBy(stories, (story) => [story.epic]),
    storiesOfRule: indexBy(stories, (story) => story.rules),
    storiesOfScreen: indexBy(stories, (story) => story.screens),
    screensOfRule: indexBy(screens, (screen) => screen.rules),
    decisionsOfRule: indexBy(decisions, (decision) => decision.rules),
    modulesOfStory: indexBy(modules, (module) => module.stories),
    tasksOfStory: indexBy(tasks, (task) => task.stories),
    /** A stage that has not begun leaves no gaps: its file says that it is still to come. */
    gaps: {
      rulesAfterBrief: new Set(keysOf(lacking('brief', rules))),
      rulesWithoutStory: new Set(hasBacklog ? keysOf(lacking('story', rules)) : []),
      screensWithoutStory: new Set(hasBacklog ? lacking('story', screens).map(({ id }) => id) : []),
      storiesWithoutModule: new Set(map ? keysOf(lacking('module', stories)) : []),
      storiesWithoutTask: new Set(plan ? keysOf(lacking('task', stories)) : []),
    },
  };
}

export const isAssumed = (rule: Content<'rule'>): boolean =>
  rule.source === 'assumed' && rule.kind !== 'question';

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
