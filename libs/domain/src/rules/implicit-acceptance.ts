import { type Decision, eventsAt } from '../decision.js';
import type { Failure } from '../events/conversation.js';
import { implicitHandoff } from '../flow.js';
import type { Click, Handoff, Project, Session } from '../state/project.js';
import { acceptHandoff } from './handoffs.js';

/** The readiness click that accepts this offer, if one does. */
export function clickThatAccepts(session: Session, offer: Handoff): Click | undefined {
  const isCandidate =
    offer.fromAgent === implicitHandoff.fromAgent &&
    offer.toAgent === implicitHandoff.toAgent &&
    offer.status === 'offered' &&
    offer.sessionId === session.sessionId &&
    !offer.manual;
  if (!isCandidate) return undefined;

  // A refused click is passed over, so it neither cancels the acceptance nor takes its credit.
  const click = session.clicks.findLast(
    ({ marked, validated, seq }) => marked && validated && seq < offer.seq,
  );
  if (!click) return undefined;

  const firstBrief = session.briefs.find(({ seq }) => seq > click.seq);
  return firstBrief?.eventId === offer.artifactId ? click : undefined;
}

/** Accepts through the same use case as the card. An offer that someone already decided is no failure. */
export function acceptImplicitly(
  project: Project,
  handoffId: string,
  roster: string[],
  newId: () => string,
): Decision {
  const due = offersAwaitingTheRule(project).find(({ offer }) => offer.id === handoffId);
  if (!due) return { events: [] };

  const { offer, session, click } = due;
  const { refusal, events } = acceptHandoff(
    project,
    session,
    offer.id,
    roster,
    { actor: click.actor, newId },
    click,
  );
  if (!refusal) return { events };
  return failImplicitly(offer, { origin: 'policy', reason: refusal.code, message: refusal.detail }, newId);
}

export function failImplicitly(offer: Handoff, failure: Failure, newId: () => string): Decision {
  const event = eventsAt({ actor: { kind: 'system', id: 'aceite-implicito' }, newId }, offer);
  return { events: [event('agent.error', { ...failure, handoffId: offer.id })] };
}

export const offersAwaitingTheRule = (project: Project) =>
  Object.values(project.handoffs).flatMap((offer) => {
    const session = project.sessions[offer.sessionId];
    const click = session && !offer.failed && clickThatAccepts(session, offer);
    return click ? { offer, session, click } : [];
  });
