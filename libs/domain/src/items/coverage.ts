import type { Feature, Project } from '../state/project.js';
import { briefRules, featureRules, liveItems, releaseStories, soleItem } from './queries.js';

const without = (wanted: string[], covered: string[]): string[] => {
  const found = new Set(covered);
  return wanted.filter((name) => !found.has(name));
};

/** Recorded after the feature's brief, so that no coverage is judged against them yet. */
export function rulesOutsideBrief(project: Project, feature: Feature): string[] {
  const brief = soleItem(project, feature, 'brief');
  return brief
    ? without(
        featureRules(project, feature).map((rule) => rule.key),
        brief.rules,
      )
    : [];
}

export const rulesWithoutStory = (project: Project, feature: Feature): string[] =>
  without(
    briefRules(project, feature).flatMap((rule) => (rule.kind === 'question' ? [] : rule.key)),
    liveItems(project, feature, 'story').flatMap((story) => story.rules),
  );

export const screensWithoutStory = (project: Project, feature: Feature): string[] =>
  without(
    liveItems(project, feature, 'screen').map((screen) => screen.id),
    liveItems(project, feature, 'story').flatMap((story) => story.screens),
  );

/** The stories of this release that none of the given modules or tasks takes on. */
export const storiesLeftOut = (
  project: Project,
  feature: Feature,
  takers: { stories: string[] }[],
): string[] =>
  without(
    releaseStories(project, feature).map((story) => story.key),
    takers.flatMap((taker) => taker.stories),
  );
