import { changedSources } from '../items/change.js';
import { itemOf, liveItems, soleItem } from '../items/queries.js';
import type { Feature, Project } from '../state/project.js';

export const isFinished = (project: Project, key: string): boolean =>
  Object.hasOwn(project.progress.done, key);

/**
 * Each finished task under which a story or a rule has changed since the plan was made, with their keys.
 * A story that a follow-up has taken over is that one's to answer for, unless it is `leaving` the plan.
 */
export function tasksToFollowUp(
  project: Project,
  feature: Feature,
  leaving: ReadonlySet<string | undefined> = new Set(),
): Map<string, string[]> {
  const plan = soleItem(project, feature, 'plan');
  const changed = new Set(plan ? changedSources(project, plan) : []);
  const tasks = liveItems(project, feature, 'task');
  const takenOver = new Set(
    tasks.flatMap(({ key, followUpOf, stories }) =>
      followUpOf === undefined || leaving.has(key) ? [] : stories.map((story) => `${followUpOf} ${story}`),
    ),
  );
  return new Map(
    tasks
      .filter(({ key }) => isFinished(project, key))
      .map((task): [string, string[]] => {
        const under = task.stories
          .filter((story) => !takenOver.has(`${task.key} ${story}`))
          .flatMap((story) => [story, ...(itemOf(project, 'story', story)?.rules ?? [])]);
        // The plan has no link to a story that was put off after it was built, but the task has.
        const own = changedSources(project, task);
        return [
          task.key,
          [...new Set(under)].filter((source) => changed.has(source) || own.includes(source)),
        ];
      })
      .filter(([, sources]) => sources.length > 0),
  );
}
