import { z } from 'zod';
import { artifactEvents, link } from './artifacts.js';
import { changeEvents } from './change.js';
import { answer, conversationEvents, failure } from './conversation.js';
import { progressEvents } from './progress.js';
import { destination, repositoryEvents } from './repository.js';

export const actor = z.object({ kind: z.enum(['user', 'agent', 'system']), id: z.string() });
export type Actor = z.infer<typeof actor>;

/** What the person says at one step of the worked example: a message, or the answers to a form. */
export const scriptStep = z.object({ text: z.string().optional(), answers: z.array(answer).optional() });
export type ScriptStep = z.infer<typeof scriptStep>;

/** What a handoff to or from the web designer is about. `page` is as in a brief. */
export const pageOrder = z.object({ siteId: z.string(), screen: z.string(), page: z.string() });
export type PageOrder = z.infer<typeof pageOrder>;

const byClick = { via: z.literal('readiness.confirmed'), readinessEventId: z.string() };
const implicito = z.object(byClick).optional();
const ofHandoff = { handoffId: z.string(), toAgent: z.string() };
const ofAction = { actionId: z.string() };

/** Every event of a project, with its payload. */
export const payloadSchemas = {
  'project.created': z.object({
    name: z.string(),
    language: z.string(),
    budgetMicros: z.int(),
    parallelism: z.int(),
    script: z.array(scriptStep).optional(),
  }),
  'project.updated': z.object({
    name: z.string().optional(),
    budgetMicros: z.int().optional(),
    parallelism: z.int().optional(),
  }),
  'feature.created': z.object({ name: z.string(), number: z.int() }),
  'session.opened': z.object({}),
  'session.closed': z.object({}),

  ...conversationEvents,
  ...artifactEvents,
  ...changeEvents,
  ...progressEvents,
  ...repositoryEvents,

  'readiness.confirmed': z.object({ necessidadeValidada: z.boolean(), aceiteImplicitoDoPo: z.boolean() }),
  'necessity.validated': z.object({ productBriefId: z.null(), ...byClick }),

  'handoff.offered': z.object({
    ...ofHandoff,
    fromAgent: z.string().nullable(),
    artifactId: z.string().nullable(),
    manual: z.boolean(),
    summary: z.string().optional(),
    page: pageOrder.optional(),
  }),
  'handoff.accepted': z.object({
    ...ofHandoff,
    implicito,
    /** What people wrote on the offers that this one supersedes, which the agent must still hear. */
    notes: z.array(z.string()).optional(),
  }),
  'handoff.declined': z.object(ofHandoff),
  'handoff.superseded': z.object(ofHandoff),
  /** The screen of an accepted handoff is on its site's queue, as the task with the handoff's id. */
  'page.queued': z.object({ handoffId: z.string(), siteId: z.string(), links: z.array(link) }),
  'agent.activated': z.object({ agent: z.string(), handoffId: z.string(), implicito }),

  'proposed_action.created': z.object({
    ...ofAction,
    kind: z.literal('commit_delivery_pack'),
    agent: z.string(),
    artifactId: z.string(),
    destination: destination.optional(),
  }),
  'proposed_action.approved': z.object(ofAction),
  'proposed_action.denied': z.object({ ...ofAction, reason: z.string() }),
  'proposed_action.superseded': z.object(ofAction),
  'proposed_action.failed': failure.extend(ofAction),
};

export type EventType = keyof typeof payloadSchemas;
export type Payload<T extends EventType> = z.infer<(typeof payloadSchemas)[T]>;

/** An event as a decision makes it, before the log gives it a place. */
export type NewEvent<T extends EventType = EventType> = {
  [K in T]: {
    id: string;
    featureId: string | null;
    sessionId: string | null;
    type: K;
    actor: Actor;
    payload: Payload<K>;
  };
}[T];

export type ProjectEvent<T extends EventType = EventType> = NewEvent<T> & {
  seq: number;
  projectId: string;
  createdAt: string;
};

/** Streamed text. It travels beside the log and is never stored. */
export const agentDelta = z.object({
  projectId: z.string(),
  sessionId: z.string(),
  agent: z.string(),
  turnId: z.string(),
  /** Changes with each model call: text of an earlier call was recorded, or is void. */
  callId: z.string(),
  /** Characters of this call that came before, so that a late listener knows that it missed some. */
  offset: z.int(),
  text: z.string(),
});
export type AgentDelta = z.infer<typeof agentDelta>;
