import type { Actor } from '../events/catalogue.js';
import type { TurnProgress } from '../state/turn-progress.js';
import type { Finding, SitePayload } from './events.js';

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

export const dayOf = (isoTime: string) => isoTime.slice(0, 10);
export const spentOnDay = ({ spend }: SiteState, isoTime: string): number =>
  spend.day === dayOf(isoTime) ? spend.micros : 0;
