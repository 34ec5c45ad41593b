import { z } from 'zod';
import {
  agentStatus,
  agentStatuses,
  destination,
  entryAgent,
  failure,
  isBusy,
  offersAwaitingTheRule,
  pageOrder,
  type Project,
  question,
  roleOf,
  scriptStep,
  type Session,
  whyNotReady,
} from '#domain';
import { view } from '../http/openapi.js';
import { activity, activityOf } from '../projects/activity.js';

const handoff = view(
  'Handoff',
  z.object({
    id: z.string(),
    fromAgent: z.string().nullable().describe('Null when a person offered it in no agent’s name'),
    toAgent: z.string(),
    artifactId: z.string().nullable(),
    status: z.enum(['offered', 'accepted', 'declined', 'superseded']),
    manual: z.boolean(),
    implicit: z.boolean().describe('It was accepted by the readiness click'),
    summary: z.string().optional(),
    page: pageOrder.optional().describe('For a handoff to or from the web designer'),
  }),
);

export const action = view(
  'Action',
  z.object({
    id: z.string(),
    agent: z.string(),
    artifactId: z.string(),
    status: z.enum(['pending', 'approved', 'denied', 'superseded', 'executed', 'failed']),
    planVersion: z.int(),
    reason: z.string().optional().describe('Why it was denied, or why it failed'),
    commit: z.string().optional(),
    destination: destination
      .optional()
      .describe('The codebase that gets the pack, and the remote that it is pushed to'),
  }),
);

export const handoffList = view('HandoffList', z.object({ handoffs: z.array(handoff) }));
export const actionList = view('ActionList', z.object({ actions: z.array(action) }));

export const sessionView = view(
  'Session',
  activity.extend({
    id: z.string(),
    featureId: z.string(),
    closed: z.boolean(),
    seq: z.int().describe('Of the last event that this reply reflects'),
    agents: z.array(
      z.object({
        id: z.string(),
        status: z.enum(agentStatuses),
        turnId: z.string().optional(),
        queuedMessageIds: z.array(z.string()),
        canRetry: z.boolean(),
        failure: failure.optional(),
      }),
    ),
    readiness: z.object({
      available: z.boolean(),
      code: z.string().optional().describe('The refusal that a click would get now'),
    }),
    forms: z
      .array(z.object({ id: z.string(), agent: z.string(), questions: z.array(question) }))
      .describe('Unanswered'),
    handoffs: z.array(handoff),
    acceptingHandoffIds: z.array(z.string()).describe('Offers that the readiness click is about to accept'),
    actions: z.array(action),
    nextScriptStep: scriptStep.optional().describe('In the worked example: what the person says next'),
  }),
);

export const handoffsOf = (project: Project, session: Session): z.infer<typeof handoff>[] =>
  Object.values(project.handoffs)
    .filter(({ sessionId }) => sessionId === session.sessionId)
    .map(({ sessionId, featureId, seq, failed, sentWith, offered, ...shown }) => shown);

export const actionsOf = (project: Project, session: Session): z.infer<typeof action>[] =>
  Object.values(project.actions)
    .filter(({ sessionId }) => sessionId === session.sessionId)
    .map(({ sessionId, featureId, approval, ...shown }) => shown);

export function sessionViewOf(
  project: Project,
  session: Session,
  roster: string[],
): z.infer<typeof sessionView> {
  const { sessionId: id, featureId, closed, lanes } = session;
  const lane = lanes[entryAgent];
  const code = closed
    ? 'session_closed'
    : lane && whyNotReady({ project, session, agent: entryAgent, lane })?.code;
  return {
    id,
    featureId,
    closed,
    seq: project.seq,
    ...activityOf(project, [session]),
    agents: roster.filter(roleOf).map((agent) => agentOf(project, session, agent)),
    readiness: { available: code === undefined, code },
    forms: Object.entries(session.forms).flatMap(([id, { agent, questions, answered }]) =>
      answered || closed ? [] : { id, agent, questions },
    ),
    handoffs: handoffsOf(project, session),
    acceptingHandoffIds: offersAwaitingTheRule(project).flatMap(({ offer }) =>
      offer.sessionId === id ? offer.id : [],
    ),
    actions: actionsOf(project, session),
    nextScriptStep: project.script?.[0],
  };
}

function agentOf(
  project: Project,
  session: Session,
  id: string,
): z.infer<typeof sessionView>['agents'][number] {
  const lane = session.lanes[id];
  const lastTurn = lane && !session.closed && !isBusy(lane) ? lane.lastTurn : undefined;
  return {
    id,
    status: agentStatus(project, session, id),
    turnId: lane?.turn?.id,
    queuedMessageIds: lane?.queue.flatMap((prompt) => (prompt.kind === 'message' ? prompt.id : [])) ?? [],
    canRetry: lastTurn !== undefined && lastTurn.outcome !== 'done',
    failure: lastTurn?.failure,
  };
}
