import { type Change, openChange } from '../state/apply-change.js';
import type { Handoff, Project } from '../state/project.js';

export const stepStatuses = [
  'awaiting_handoff',
  'working',
  'awaiting_answer',
  'interrupted',
  'finished',
] as const;

export const pendingOfferTo = (project: Project, featureId: string, agent: string): Handoff | undefined =>
  Object.values(project.handoffs).find(
    (offer) => offer.status === 'offered' && offer.featureId === featureId && offer.toAgent === agent,
  );

/** Where a change's latest step stands. An agent whose handoff was declined is passed over. */
export function stepStatus(project: Project, change: Change): (typeof stepStatuses)[number] {
  const step = change.steps.at(-1);
  if (!step || change.outcome) return 'finished';
  const session = project.sessions[step.sessionId ?? ''];
  const lane = session?.lanes[step.agent];
  if (!session || !lane)
    return pendingOfferTo(project, change.featureId, step.agent) ? 'awaiting_handoff' : 'finished';

  if (lane.turn || lane.queue.length > 0) return 'working';
  if (lane.lastTurn?.update && lane.lastTurn.outcome !== 'done') return 'interrupted';
  return Object.values(session.forms).some((form) => form.agent === step.agent && form.awaited)
    ? 'awaiting_answer'
    : 'finished';
}

/** The changes that this agent's service must pass on. `occasion` differs each time that one falls due. */
export const changesToAdvance = (
  project: Project,
  agent: string,
): { featureId: string; occasion: string }[] =>
  Object.values(project.changes).flatMap((change) => {
    const step = change.steps.at(-1);
    if (change.outcome || step?.agent !== agent || stepStatus(project, change) !== 'finished') return [];
    const last =
      project.sessions[step.sessionId ?? '']?.lanes[agent]?.lastTurn ??
      Object.values(project.handoffs).findLast(
        (offer) => offer.featureId === change.featureId && offer.toAgent === agent,
      );
    return { featureId: change.featureId, occasion: `${step.id}-${last?.id ?? ''}` };
  });

/** The change that is waiting on this agent in this session. */
export function changeAt(
  project: Project,
  { featureId, sessionId }: { featureId: string; sessionId: string },
  agent: string,
) {
  const change = openChange(project, featureId);
  const step = change?.steps.at(-1);
  return step?.agent === agent && step.sessionId === sessionId ? change : undefined;
}
