import type { Content, ItemType, Link } from '../events/artifacts.js';
import type { Actor, Payload, ScriptStep } from '../events/catalogue.js';
import type { Document, Question, Usage } from '../events/conversation.js';
import type { Destination } from '../events/repository.js';
import type { Change } from './apply-change.js';
import type { Inquiry, Progress } from './apply-progress.js';
import type { Repository } from './apply-repository.js';
import type { TurnProgress } from './turn-progress.js';

/** Raise this whenever the state's shape or meaning changes: projections of another version are rebuilt. */
export const stateVersion = 4;

export type Item<T extends ItemType = ItemType> = {
  [K in T]: Content<K> & {
    type: K;
    /** The event that holds this version. For a whole artifact, that is its id. */
    eventId: string;
    seq: number;
    /** The features that wrote or renewed it; only items of the whole project have several. */
    featureIds: string[];
    /** Once its substance has changed: each substance that it has had, from which version on. */
    substances?: { since: number; digest: string }[];
  };
}[T];

/** Something that an agent has yet to read. Its id is that of the event behind it. */
export type Prompt = { id: string } & (
  | { kind: 'message'; text: string; documents?: Document[] }
  | { kind: 'update' }
  | { kind: 'inquiry'; text: string; task?: string }
  | { kind: 'kickoff' }
  | { kind: 'handoff'; fromAgent: string | null; summary?: string }
  | { kind: 'denial'; reason: string }
);

export interface Turn extends TurnProgress {
  cause: Payload<'turn.started'>['cause'];
  prompts: Prompt[];
  readinessEventId?: string;
  update?: Payload<'turn.started'>['update'];
}

/** One agent in one session. */
export interface Lane {
  queue: Prompt[];
  turn?: Turn;
  /** Its `prompts` are those that no model call got to record. */
  lastTurn?: Turn & { outcome: Payload<'turn.ended'>['outcome'] };
  /** It has had a turn with its inputs present. */
  hasWorked: boolean;
  /** When a turn last took a message. */
  messageReadSeq: number;
}

export interface Click {
  eventId: string;
  seq: number;
  actor: Actor;
  marked: boolean;
  validated: boolean;
}

export interface Form {
  agent: string;
  questions: Question[];
  answered: boolean;
  /** False once the person has written to the agent instead. They may still answer it. */
  awaited: boolean;
}

export interface Session {
  sessionId: string;
  featureId: string;
  closed: boolean;
  createdAt: string;
  /** An agent is active exactly when it has a lane. */
  lanes: Record<string, Lane>;
  forms: Record<string, Form>;
  clicks: Click[];
  briefs: { eventId: string; seq: number }[];
}

export interface Feature {
  id: string;
  number: number;
  name: string;
  /** Where its pack lies in a codebase, from its first delivery on. */
  directory?: string;
}

export interface Handoff extends Omit<Payload<'handoff.offered'>, 'handoffId'> {
  id: string;
  sessionId: string;
  featureId: string;
  seq: number;
  status: 'offered' | 'accepted' | 'declined' | 'superseded';
  implicit: boolean;
  /** Which version it offers, where that is of a brief, a backlog, a prototype or a map. */
  offered?: Link;
  /** What code had to do with it, such as accept it by the click, failed, and is not tried again. */
  failed: boolean;
  /** For the web designer: the versions that went to the site's queue. */
  sentWith?: Link[];
}

export interface Action {
  id: string;
  sessionId: string;
  featureId: string;
  agent: string;
  artifactId: string;
  planVersion: number;
  destination?: Destination;
  status: 'pending' | 'approved' | 'denied' | 'superseded' | 'executed' | 'failed';
  approval?: { eventId: string; seq: number };
  commit?: string;
  /** Why it was denied, or why it failed. */
  reason?: string;
}

export interface Spend extends Usage {
  calls: number;
  costMicros: number;
  estimated: boolean;
}

/** All that decisions need to know of one project. Its size follows the product, not the conversation. */
export interface Project {
  id: string;
  /** Of its last event; 0 for a project that does not exist. */
  seq: number;
  name: string;
  language: string;
  budgetMicros: number;
  parallelism: number;
  createdAt: string;
  updatedAt: string;
  /** Only in the worked example: what the person has yet to say. */
  script?: ScriptStep[];
  features: Record<string, Feature>;
  sessions: Record<string, Session>;
  items: Record<string, Item>;
  /** How many items of each type were ever created, since keys are never reused. */
  created: Partial<Record<ItemType, number>>;
  handoffs: Record<string, Handoff>;
  actions: Record<string, Action>;
  changes: Record<string, Change>;
  progress: Progress;
  inquiries: Record<string, Inquiry>;
  spendByAgent: Record<string, Spend>;
  microsByFeature: Record<string, number>;
  repository: Repository;
}

export const noProject: Project = {
  id: '',
  seq: 0,
  name: '',
  language: '',
  budgetMicros: 0,
  parallelism: 0,
  createdAt: '',
  updatedAt: '',
  features: {},
  sessions: {},
  items: {},
  created: {},
  handoffs: {},
  actions: {},
  changes: {},
  progress: { approved: {}, claims: {}, done: {} },
  inquiries: {},
  spendByAgent: {},
  microsByFeature: {},
  repository: { provisioned: false, files: {} },
};

/** Looks up an id that came from outside, where "constructor" must find nothing. */
export const find = <T>(record: Readonly<Record<string, T>>, id: string): T | undefined =>
  Object.hasOwn(record, id) ? record[id] : undefined;

export const spentMicros = (project: Project): number =>
  Object.values(project.microsByFeature).reduce((sum, micros) => sum + micros, 0);
