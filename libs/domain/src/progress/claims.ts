import { type Context, type Decision, eventsAt, refuse } from '../decision.js';
import type { Evidence } from '../events/progress.js';
import { changedSources } from '../items/change.js';
import { featureOf, itemOf, soleItem } from '../items/queries.js';
import type { Feature, Item, Project } from '../state/project.js';
import { listed } from '../text.js';
import { isFinished } from './follow-ups.js';
import { liveClaim, plannedTasks, storiesOf, taskStatus } from './status.js';

interface Lease {
  now: Date;
  seconds: number;
}

const endOf = ({ now, seconds }: Lease) => new Date(now.getTime() + seconds * 1000).toISOString();
const eventsOf = (task: Item<'task'>, context: Context) =>
  eventsAt(context, { featureId: task.featureIds[0] ?? null, sessionId: null });

/** Claims the first task that is ready, and answers with the claim's id. With none ready, it records nothing. */
export function claimNextTask(
  project: Project,
  feature: Feature,
  client: string,
  lease: Lease,
  context: Context,
): Decision {
  if (!project.progress.approved[feature.id]) {
    return refuse(
      'no_approved_plan',
      `No plan for "${feature.name}" has been approved yet. A person must approve one first.`,
    );
  }
  const task = plannedTasks(project, feature).find(
    (candidate) => taskStatus(project, candidate, lease.now) === 'ready',
  );
  if (!task) return { events: [] };

  const stories = storiesOf(project, task);
  const rules = stories.flatMap((story) => story.rules).flatMap((key) => itemOf(project, 'rule', key) ?? []);
  const links = [...new Set([task, ...stories, ...rules])].map(({ key, version }) => ({ key, version }));
  const claimId = context.newId();
  return {
    id: claimId,
    events: [
      eventsOf(task, context)('task.claimed', {
        task: task.key,
        claimId,
        client,
        expiresAt: endOf(lease),
        links,
      }),
    ],
  };
}

export const renewClaim = (project: Project, key: string, claimId: string, lease: Lease, context: Context) =>
  withClaim(project, key, claimId, (task) => ({
    events: [eventsOf(task, context)('task.claim_renewed', { task: key, claimId, expiresAt: endOf(lease) })],
  }));

export const releaseTask = (
  project: Project,
  key: string,
  claimId: string,
  note: string | undefined,
  context: Context,
) =>
  withClaim(project, key, claimId, (task) => ({
    events: [eventsOf(task, context)('task.released', { task: key, claimId, note })],
  }));

/** Without a claim, this is a person who did the work and records it. */
export function finishTask(
  project: Project,
  key: string,
  { claimId, ...evidence }: Evidence & { claimId?: string },
  now: Date,
  context: Context,
): Decision {
  const finished = (task: Item<'task'>, client?: string) => ({
    events: [eventsOf(task, context)('task.done', { task: key, client, ...evidence })],
  });
  if (claimId === undefined) {
    return withTask(project, key, (task) => {
      const holder = liveClaim(project, key, now)?.client;
      if (holder !== undefined)
        return refuse(
          'wrong_status',
          `${key} is claimed by ${holder}. Wait until it is finished or released.`,
        );
      if (taskStatus(project, task, now) !== 'unapproved') return finished(task);
      return refuse(
        'no_approved_plan',
        `${key}, as it stands, is in no approved plan. Approve the plan first.`,
      );
    });
  }

  return withClaim(project, key, claimId, (task) => {
    const claim = project.progress.claims[key];
    const plan = soleItem(project, featureOf(project, { featureId: task.featureIds[0] ?? '' }), 'plan');
    // A change that the plan has yet to take in will yield a follow-up. One that it has taken in would be lost.
    const awaitingThePlan = new Set(plan ? changedSources(project, plan) : []);
    const links = claim?.links ?? [];
    const missed = changedSources(project, { links }).filter((source) => !awaitingThePlan.has(source));
    // A story that the task has gained would count as built.
    const hasGained = task.stories.some((story) => !links.some((link) => link.key === story));
    if (hasGained && !missed.includes(key)) missed.push(key);
    if (missed.length === 0) return finished(task, claim?.client);
    if (task.retired) {
      return refuse(
        'stale_version',
        `${key} was withdrawn after it was claimed, so its work is no longer wanted. Release it, and claim the next task.`,
      );
    }
    return refuse(
      'stale_version',
      `${listed(missed)} changed after ${key} was claimed. Keep your work, release the task, and claim again to get it as it now stands.`,
    );
  });
}

function withTask(project: Project, key: string, decide: (task: Item<'task'>) => Decision): Decision {
  const task = itemOf(project, 'task', key);
  if (!task) return refuse('task_not_found', 'This project has no such task. Use a key such as TK-1.');
  return isFinished(project, key) ? refuse('wrong_status', `${key} is already finished.`) : decide(task);
}

/** A claim that has expired is still good until someone else has taken the task. */
const withClaim = (
  project: Project,
  key: string,
  claimId: string,
  decide: (task: Item<'task'>) => Decision,
) =>
  withTask(project, key, (task) =>
    project.progress.claims[key]?.claimId === claimId
      ? decide(task)
      : refuse(
          'claim_lost',
          `This claim on ${key} was released, or expired and was taken over. Claim the next task.`,
        ),
  );
