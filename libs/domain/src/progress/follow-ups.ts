import { changedSources } from '../items/change.js';
import { itemOf, liveItems, soleItem } from '../items/queries.js';
import type { Feature, Project } from '../state/project.js';

export const isFinished = (project: Project, key: string): boolean =>
  Object.hasOwn(project.progress.done, key);

/** Each finished task under which a story or a rule has changed since the plan was made, with their keys. */
export function tasksToFollowUp(project: Project, feature: Feature): Map<string, string[]> {
  const plan = soleItem(project, feature, 'plan');
  const changed = new Set(plan ? changedSources(project, plan) : []);
  return new Map(
    liveItems(project, feature, 'task')
      .filter(({ key }) => isFinished(project, key))
      .map(({ key, stories }): [string, string[]] => {
        const under = stories.flatMap((story) => [story, ...(itemOf(project, 'story', story)?.rules ?? [])]);
        return [key, [...new Set(under)].filter((source) => changed.has(source))];
      })
      .filter(([, sources]) => sources.length > 0),
  );
}
