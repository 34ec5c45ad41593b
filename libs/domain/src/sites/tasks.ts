import { type Context, type Decision, refuse } from '../decision.js';
import { limits } from '../limits.js';
import { find } from '../state/project.js';
import { type NewSiteEvent, siteEvents, type SitePayload } from './events.js';
import type { SiteState, Task } from './state.js';

export type SiteDecision = Decision<NewSiteEvent>;

export const taskNotFound = refuse('task_not_found', 'This site has no such task. Check its id.');

const siteIsBusy = refuse(
  'site_busy',
  "The site's queue is at work. Use the console again when it has drained.",
);

export const isOnQueue = ({ status }: Task): boolean => status === 'queued' || status === 'running';

/** The task whose turn it is. One that is queued again goes to the back. */
export function nextTask(site: SiteState): Task | undefined {
  const [first] = Object.values(site.tasks)
    .filter(isOnQueue)
    .sort((a, b) => a.queued.seq - b.queued.seq);
  return first;
}

/** `taskId` is given where the task follows from an event elsewhere, so that queueing it again changes nothing. */
export function queueTask(
  site: SiteState,
  task: SitePayload<'task.queued'>,
  context: Context,
  taskId = context.newId(),
): SiteDecision {
  if (find(site.tasks, taskId)) return { id: taskId, events: [] };
  return noRoom(site, task) ?? { id: taskId, events: [siteEvents(context, taskId)('task.queued', task)] };
}

/** Once a commit may be on its way to the branch, only an undo can take it back. */
export const canCancel = (task: Task): boolean =>
  task.status === 'awaiting_review' || (isOnQueue(task) && !isPublishing(task));

const isPublishing = ({ landing, committed, request, status }: Task) =>
  landing || committed !== undefined || (request.kind === 'rebuild' && status === 'running');

export const canRetry = ({ status }: Task): boolean => status === 'failed' || status === 'cancelled';

export const canRevert = (site: SiteState, task: Task): boolean =>
  task.committed !== undefined &&
  (task.status === 'published' || task.status === 'failed') &&
  !Object.values(site.tasks).some(
    (other) => other.request.kind === 'revert' && other.request.taskId === task.id && isOnQueue(other),
  );

export const cancelTask = (site: SiteState, taskId: string, context: Context) =>
  withTask(site, taskId, canCancel, 'cancelled', () => ({
    events: [siteEvents(context, taskId)('task.cancelled', {})],
  }));

/** Work that only met an obstacle is kept. Work that was cancelled or turned down is done again from the tip. */
export const retryTask = (site: SiteState, taskId: string, context: Context) =>
  withTask(site, taskId, canRetry, 'retried', (task) => {
    const afresh = !task.committed && !task.failure?.keepsWork;
    return noRoom(site, task) ?? { events: [siteEvents(context, taskId)('task.retried', { afresh })] };
  });

export const revertTask = (site: SiteState, taskId: string, context: Context) =>
  withTask(
    site,
    taskId,
    (task) => canRevert(site, task),
    'undone',
    () => queueTask(site, { origin: 'undo', review: false, request: { kind: 'revert', taskId } }, context),
  );

const isInReview = ({ status }: Task) => status === 'awaiting_review';

export const previewedTrees = (site: SiteState): string[] =>
  Object.values(site.tasks).flatMap((task) => (isInReview(task) && task.reviewed?.tree) || []);

/** With `revision`, the approval binds to the change that the person was looking at. */
export const approveTask = (
  site: SiteState,
  taskId: string,
  revision: number | undefined,
  context: Context,
) =>
  withTask(site, taskId, isInReview, 'approved', (task) => {
    const current = task.reviewed?.revision ?? 0;
    if (revision !== undefined && revision !== current) {
      return refuse(
        'stale_version',
        `The change is now at revision ${current}. Look at its preview, and approve that.`,
      );
    }
    return (
      noRoom(site, task) ?? { events: [siteEvents(context, taskId)('task.approved', { revision: current })] }
    );
  });

export const reviseTask = (site: SiteState, taskId: string, instructions: string, context: Context) =>
  withTask(
    site,
    taskId,
    (task) => isInReview(task) && task.request.kind === 'brief',
    'revised',
    (task) =>
      noRoom(site, task) ?? { events: [siteEvents(context, taskId)('task.revised', { instructions })] },
  );

/** The console does not wait in line: someone is watching it. */
function noRoom(site: SiteState, { origin }: Pick<Task, 'origin'>): SiteDecision | undefined {
  const waiting = Object.values(site.tasks).filter(isOnQueue);
  if (origin === 'console' && waiting.length > 0) return siteIsBusy;
  if (waiting.filter(({ status }) => status === 'queued').length < limits.queuedTasks) return undefined;
  return refuse(
    'queue_full',
    `${limits.queuedTasks} tasks are already queued for this site. Wait, or cancel some.`,
  );
}

function withTask(
  site: SiteState,
  taskId: string,
  allows: (task: Task) => boolean,
  verb: string,
  decide: (task: Task) => SiteDecision,
): SiteDecision {
  const task = find(site.tasks, taskId);
  if (!task) return taskNotFound;
  if (allows(task)) return decide(task);
  const state = isOnQueue(task) && isPublishing(task) ? 'being published' : task.status.replace('_', ' ');
  return refuse(
    'wrong_status',
    `This task cannot be ${verb} now: it is ${state}. Reload to see what can be done.`,
  );
}
