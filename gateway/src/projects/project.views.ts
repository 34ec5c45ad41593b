import { z } from 'zod';
import {
  agentStatus,
  gates,
  isFinished,
  passedGates,
  planAction,
  type Project,
  soleItem,
  spentMicros,
  stageOf,
  stages,
  unansweredInquiries,
  usage,
} from '#domain';
import { view } from '../http/openapi.js';
import { activity, activityOf } from './activity.js';

const waiting = view(
  'Waiting',
  z.object({
    kind: z.enum(['handoff', 'approval', 'questions', 'failure']),
    sessionId: z.string(),
    agent: z.string(),
  }),
);

const summary = view(
  'ProjectSummary',
  activity.extend({
    id: z.string(),
    name: z.string(),
    language: z.string(),
    scripted: z.boolean().describe('The worked example: its model replies come from a script'),
    stage: z.enum(stages).describe('Of its newest feature'),
    budgetUsd: z.number(),
    spentMicros: z.int(),
    spendIsEstimate: z.boolean(),
    waiting: z.array(waiting),
    createdAt: z.string(),
    updatedAt: z.string(),
  }),
);
export type ProjectSummary = z.infer<typeof summary>;

export const projectList = view('ProjectList', z.object({ projects: z.array(summary) }));

export const projectView = view(
  'Project',
  summary.extend({
    seq: z.int().describe('Of the last event that this reply reflects'),
    parallelism: z.int(),
    repositoryProvisioned: z.boolean(),
    features: z.array(
      z.object({
        id: z.string(),
        number: z.int(),
        name: z.string(),
        stage: z.enum(stages),
        spentMicros: z.int(),
        tasks: z.object({ total: z.int(), done: z.int() }),
        unansweredQuestions: z.int(),
        gates: z.array(
          z.object({ id: z.string(), severity: z.enum(['warning', 'blocking']), passed: z.boolean() }),
        ),
      }),
    ),
    sessions: z.array(
      z.object({ id: z.string(), featureId: z.string(), closed: z.boolean(), createdAt: z.string() }),
    ),
    spendByAgent: z.array(
      usage.extend({ agent: z.string(), calls: z.int(), costMicros: z.int(), estimated: z.boolean() }),
    ),
  }),
);

export function summaryOf(project: Project): ProjectSummary {
  const { id, name, language, createdAt, updatedAt } = project;
  const newestFeature = Object.values(project.features).at(-1);
  return {
    id,
    name,
    language,
    scripted: project.script !== undefined,
    stage: newestFeature ? stageOf(project, newestFeature) : 'discovery',
    budgetUsd: project.budgetMicros / 1_000_000,
    spentMicros: spentMicros(project),
    spendIsEstimate: Object.values(project.spendByAgent).some((spend) => spend.estimated),
    ...activityOf(project, Object.values(project.sessions)),
    waiting: waitingOn(project),
    createdAt,
    updatedAt,
  };
}

export function projectViewOf(project: Project): z.infer<typeof projectView> {
  return {
    ...summaryOf(project),
    seq: project.seq,
    parallelism: project.parallelism,
    repositoryProvisioned: project.repository.provisioned,
    features: Object.values(project.features).map((feature) => {
      const passed = passedGates(project, feature);
      const tasks = soleItem(project, feature, 'plan')?.tasks ?? [];
      return {
        id: feature.id,
        number: feature.number,
        name: feature.name,
        tasks: { total: tasks.length, done: tasks.filter(({ key }) => isFinished(project, key)).length },
        unansweredQuestions: unansweredInquiries(project).filter(({ featureId }) => featureId === feature.id)
          .length,
        stage: stageOf(project, feature),
        spentMicros: project.microsByFeature[feature.id] ?? 0,
        gates: gates.map(({ id, severity }) => ({ id, severity, passed: passed[id] })),
      };
    }),
    sessions: Object.values(project.sessions).map(({ sessionId: id, featureId, closed, createdAt }) => ({
      id,
      featureId,
      closed,
      createdAt,
    })),
    spendByAgent: Object.entries(project.spendByAgent).map(([agent, spend]) => ({ agent, ...spend })),
  };
}

const waitingKinds = {
  awaiting_approval: 'approval',
  awaiting_answer: 'questions',
  failed: 'failure',
} as const;

function waitingOn(project: Project): z.infer<typeof waiting>[] {
  const offers = Object.values(project.handoffs)
    .filter((offer) => offer.status === 'offered')
    .map(({ sessionId, toAgent }) => ({ kind: 'handoff' as const, sessionId, agent: toAgent }));
  const ofAgents = Object.values(project.sessions).flatMap((session) =>
    Object.keys(session.lanes).flatMap((agent) => {
      const status = agentStatus(project, session, agent);
      if (!(status in waitingKinds)) return [];
      return { kind: waitingKinds[status as keyof typeof waitingKinds], sessionId: session.sessionId, agent };
    }),
  );
  const failedDeliveries = Object.values(project.features).flatMap((feature) => {
    const action = planAction(project, feature);
    if (action?.status !== 'failed' || project.sessions[action.sessionId]?.closed) return [];
    return { kind: 'approval' as const, sessionId: action.sessionId, agent: action.agent };
  });
  return [...offers, ...ofAgents, ...failedDeliveries];
}
