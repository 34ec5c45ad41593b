import { Immer } from 'immer';
import type { Actor } from '../events/catalogue.js';
import { applyStep, newTurn, type TurnProgress } from '../state/turn-progress.js';
import type { Finding, SiteEvent, SitePayload } from './events.js';

export const taskStatuses = [
  'queued',
  'running',
  'awaiting_review',
  'published',
  'failed',
  'cancelled',
  'reverted',
] as const;

/** A change in the making. */
export interface Work {
  base: string;
  /** What code had put in before the model began. */
  startTree: string;
  tree: string;
  /** Present once the model has finished, until the change is sent back to it. */
  summary?: string;
  ownerNote?: string;
  /** When it was finished or approved: the time of its changelog entry and of its commit. */
  at: string;
  repairs: number;
  /** What the gate found, for the next turn. */
  repairNote?: string;
  approved: boolean;
}

export interface Task extends SitePayload<'task.queued'> {
  id: string;
  by: Actor;
  status: (typeof taskStatuses)[number];
  createdAt: string;
  updatedAt: string;
  /** The event that last put it on the queue. */
  queued: { eventId: string; seq: number };
  work?: Work;
  turn?: TurnProgress;
  /** Why its last turn ended without finishing. */
  turnFailure?: TurnProgress['failure'];
  followUps: string[];
  reviewed?: SitePayload<'task.review_requested'>;
  /** Every commit that it has tried to land. At most one is on the branch. */
  candidates: string[];
  /** Its commit is on its way to the branch, or may have got there. */
  landing: boolean;
  committed?: SitePayload<'task.committed'>;

  published?: SitePayload<'task.published'>;
  failure?: SitePayload<'task.failed'>;
  reported: boolean;
  costMicros: number;
  costIsEstimate?: boolean;
  /** Since it was last queued, which is what its budget binds. */
  attemptMicros: number;
}

export interface SiteState {
  id: string;
  seq: number;
  /** In order of creation. */
  tasks: Record<string, Task>;
  /** Of one day, in UTC. */
  spend: { day: string; micros: number; estimated?: boolean };
  qa: {
    findings: Finding[];
    omitted: number;
    failure?: string;
    checkedAt?: string;
    /** `afterOwnFixes` when nothing but QA's own tasks was published since the last check. */
    due?: { afterOwnFixes: boolean };
    /** The task that each finding was last given to. It is never forgotten, so none is fixed twice by itself. */
    dispatched: Record<string, string>;
  };
}

export const noSite: SiteState = {
  id: '',
  seq: 0,
  tasks: {},
  spend: { day: '', micros: 0 },
  qa: { findings: [], omitted: 0, dispatched: {} },
};

const dayOf = (isoTime: string) => isoTime.slice(0, 10);
export const spentOnDay = ({ spend }: SiteState, isoTime: string): number =>
  spend.day === dayOf(isoTime) ? spend.micros : 0;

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
