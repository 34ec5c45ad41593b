import { Immer } from 'immer';
import { applyStep, newTurn } from '../state/turn-progress.js';
import type { SiteEvent } from './events.js';
import { dayOf, type SiteState, spentOnDay, type Task, type Work } from './state.js';

const immer = new Immer({ autoFreeze: false });

export const evolveSite = (site: SiteState, events: readonly SiteEvent[]): SiteState =>
  immer.produce(site, (draft) => {
    for (const event of events) {
      Object.assign(draft, { id: event.siteId, seq: event.seq });
      applyToSite(draft, event);
      const task = event.taskId === null ? undefined : draft.tasks[event.taskId];
      if (!task) continue;
      task.updatedAt = event.createdAt;
      applyToStatus(draft, task, event);
      applyToWork(task, event);
    }
  });

function applyToSite(site: SiteState, event: SiteEvent): void {
  const { id: eventId, seq, taskId, actor, createdAt } = event;
  switch (event.type) {
    case 'task.queued': {
      if (taskId === null) break;
      const { request } = event.payload;
      site.tasks[taskId] = {
        ...event.payload,
        id: taskId,
        by: actor,
        status: 'queued',
        createdAt,
        updatedAt: createdAt,
        queued: { eventId, seq },
        followUps: [],
        candidates: [],
        landing: false,
        reported: false,
        costMicros: 0,
        attemptMicros: 0,
      };
      for (const { id } of (request.kind === 'brief' && request.findings) || [])
        site.qa.dispatched[id] = taskId;
      break;
    }
    case 'model.called':
      site.spend = {
        day: dayOf(createdAt),
        micros: spentOnDay(site, createdAt) + event.payload.costMicros,
        estimated: event.payload.estimated || (site.spend.day === dayOf(createdAt) && site.spend.estimated),
      };
      break;
    case 'qa.requested':
      site.qa.due = { afterOwnFixes: false };
      break;
    case 'qa.checked':
      site.qa = { ...event.payload, checkedAt: createdAt, dispatched: site.qa.dispatched };
      break;
    default:
  }
}

function applyToStatus(site: SiteState, task: Task, event: SiteEvent): void {
  switch (event.type) {
    case 'task.revised':
    case 'task.approved':
    case 'task.retried':
      Object.assign(task, {
        status: 'queued',
        queued: { eventId: event.id, seq: event.seq },
        attemptMicros: 0,
      });
      delete task.failure;
      delete task.turnFailure;
      break;
    case 'task.started':
      task.status = 'running';
      break;
    case 'task.review_requested':
      Object.assign(task, { status: 'awaiting_review', reviewed: event.payload });
      break;
    case 'task.published': {
      Object.assign(task, { status: 'published', published: event.payload });
      site.qa.due = { afterOwnFixes: task.origin === 'qa' && site.qa.due?.afterOwnFixes !== false };
      break;
    }
    case 'task.committed':
      markUndone(site, task, true);
      break;
    case 'task.failed':
      Object.assign(task, { status: 'failed', failure: event.payload, turn: undefined });
      task.landing &&= event.payload.origin === 'infra';
      break;
    case 'task.cancelled':
      Object.assign(task, { status: 'cancelled', turn: undefined });
      break;
    case 'task.reported':
      task.reported = true;
      break;
    case 'model.called':
      task.costMicros += event.payload.costMicros;
      task.attemptMicros += event.payload.costMicros;
      task.costIsEstimate ||= event.payload.estimated;
      break;
    default:
  }
}

/** Undoing an undo brings back what that had undone. */
function markUndone(site: SiteState, { request }: Task, isUndone: boolean): void {
  const earlier = request.kind === 'revert' ? site.tasks[request.taskId] : undefined;
  if (!earlier) return;
  earlier.status = isUndone ? 'reverted' : earlier.published ? 'published' : 'failed';
  markUndone(site, earlier, !isUndone);
}

function applyToWork(task: Task, event: SiteEvent): void {
  const { work, turn } = task;
  const change = (fields: Partial<Work>) => work && Object.assign(work, fields);
  switch (event.type) {
    case 'task.prepared': {
      const { base, tree } = event.payload;
      task.work = { base, startTree: tree, tree, at: event.createdAt, repairs: 0, approved: false };
      break;
    }
    case 'turn.started':
      task.turn = newTurn(event.payload.turnId, true);
      break;
    case 'transcript.appended':
    case 'agent.error':
      if (turn) applyStep(turn, event);
      break;
    case 'turn.ended':
      Object.assign(task, { turn: undefined, turnFailure: turn?.failure });
      break;
    case 'task.edited':
      change(event.payload);
      break;
    case 'task.finished':
      change({ ownerNote: undefined, ...event.payload, at: event.createdAt, repairNote: undefined });
      break;
    case 'task.repair_asked':
      task.landing = false;
      change({ summary: undefined, repairNote: event.payload.note, repairs: (work?.repairs ?? 0) + 1 });
      break;
    case 'task.revised':
      task.followUps.push(event.payload.instructions);
      change({ summary: undefined, repairs: 0 });
      break;
    case 'task.approved':
      change({ approved: true, at: event.createdAt });
      break;
    case 'task.committing':
      task.candidates.push(event.payload.commit);
      task.landing = true;
      break;
    case 'task.committed':
      task.committed = event.payload;
      break;
    case 'task.retried':
      if (event.payload.afresh) delete task.work;
      break;
    default:
  }
}
