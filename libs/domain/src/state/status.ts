import type { gates } from '../flow.js';
import { liveItems, soleItem } from '../items/queries.js';
import { missingInputs } from '../rules/turns.js';
import type { Action, Feature, Project, Session } from './project.js';

export const agentStatuses = [
  'inactive',
  'idle',
  'working',
  'awaiting_input',
  'awaiting_answer',
  'awaiting_approval',
  'failed',
] as const;
export const stages = [
  'discovery',
  'definition',
  'architecture',
  'planning',
  'approval',
  'approved',
] as const;

export function agentStatus(
  project: Project,
  session: Session,
  agent: string,
): (typeof agentStatuses)[number] {
  const lane = session.lanes[agent];
  if (!lane || session.closed) return 'inactive';
  if (lane.turn || lane.queue.length > 0) return 'working';

  const isItsPlan = (action: Action) => action.sessionId === session.sessionId && action.agent === agent;
  if (Object.values(project.actions).some((action) => isItsPlan(action) && action.status === 'pending')) {
    return 'awaiting_approval';
  }
  if (lane.lastTurn?.outcome === 'failed') return 'failed';
  if (Object.values(session.forms).some((form) => form.agent === agent && form.awaited))
    return 'awaiting_answer';
  return missingInputs({ project, session, agent }).length > 0 ? 'awaiting_input' : 'idle';
}

/** The decision on the feature's current plan. */
export function planAction(project: Project, feature: Feature): Action | undefined {
  const plan = soleItem(project, feature, 'plan');
  return plan && Object.values(project.actions).find((action) => action.artifactId === plan.eventId);
}

const isApproved = (action?: Action) => action?.approval !== undefined;

export function stageOf(project: Project, feature: Feature): (typeof stages)[number] {
  const action = planAction(project, feature);
  if (isApproved(action)) return 'approved';
  if (action?.status === 'pending') return 'approval';

  const stories = new Set(liveItems(project, feature, 'story').map(({ key }) => key));
  const isMapped = liveItems(project, feature, 'module').some((module) =>
    module.stories.some((key) => stories.has(key)),
  );
  if (action || isMapped) return 'planning';
  if (sessionsOf(project, feature).some((session) => session.lanes.arquiteto)) return 'architecture';
  return soleItem(project, feature, 'brief') ? 'definition' : 'discovery';
}

export const passedGates = (
  project: Project,
  feature: Feature,
): Record<(typeof gates)[number]['id'], boolean> => ({
  'necessidade-validada': sessionsOf(project, feature).some(({ clicks }) =>
    clicks.some((click) => click.validated),
  ),
  'plan-approved': isApproved(planAction(project, feature)),
});

const sessionsOf = (project: Project, feature: Feature) =>
  Object.values(project.sessions).filter((session) => session.featureId === feature.id);
