import { changedSources } from '../items/change.js';
import { featureOf, itemOf, soleItem } from '../items/queries.js';
import type { Claim } from '../state/apply-progress.js';
import type { Feature, Item, Project } from '../state/project.js';
import { isFinished } from './follow-ups.js';

/** `unapproved`: it is new or revised since the last approval. `outdated`: a change under it is still to be applied. */
export const planTaskStatuses = ['unapproved', 'outdated', 'blocked', 'ready', 'claimed', 'done'] as const;

export function liveClaim(project: Project, key: string, now: Date): Claim | undefined {
  const claim = project.progress.claims[key];
  return claim && new Date(claim.expiresAt) > now ? claim : undefined;
}

export function taskStatus(
  project: Project,
  task: Item<'task'>,
  now: Date,
): (typeof planTaskStatuses)[number] {
  if (isFinished(project, task.key)) return 'done';
  if (liveClaim(project, task.key, now)) return 'claimed';
  if (project.progress.approved[task.featureIds[0] ?? '']?.[task.key] !== task.version) return 'unapproved';
  if ([task, ...storiesOf(project, task)].some((item) => changedSources(project, item).length > 0))
    return 'outdated';
  if (storiesPutOff(project, task).length > 0) return 'outdated';
  return task.dependsOn.every((key) => isFinished(project, key)) ? 'ready' : 'blocked';
}

export const storiesOf = (project: Project, { stories }: Item<'task'>): Item<'story'>[] =>
  stories.flatMap((key) => itemOf(project, 'story', key) ?? []);

/** The stories of an unfinished task that have left the release since the plan was made. */
export function storiesPutOff(project: Project, task: Item<'task'>): string[] {
  const later = storiesOf(project, task).filter((story) => story.later);
  if (later.length === 0 || task.retired || isFinished(project, task.key)) return [];
  const plan = soleItem(project, featureOf(project, { featureId: task.featureIds[0] ?? '' }), 'plan');
  return later.flatMap(({ key }) => (plan?.links.some((link) => link.key === key) ? key : []));
}

/** The feature's tasks, in the order of its waves. */
export const plannedTasks = (project: Project, feature: Feature): Item<'task'>[] =>
  (soleItem(project, feature, 'plan')?.waves ?? [])
    .flat()
    .flatMap((key) => itemOf(project, 'task', key) ?? []);
