import type { AcceptanceCommands } from '../commands.js';
import { type Context, type Decision, eventsAt, refuse } from '../decision.js';
import type { NewEvent, Payload } from '../events/catalogue.js';
import { roleOf } from '../flow.js';
import { featureOf, isVisibleTo } from '../items/queries.js';
import { type Click, find, type Handoff, type Project, type Session } from '../state/project.js';
import { listed } from '../text.js';

type Offer = Omit<Payload<'handoff.offered'>, 'handoffId'>;

/** Offers to or from the web designer are rivals only for one site and screen. */
const isAboutTheSame = ({ page: a }: Pick<Offer, 'page'>, { page: b }: Pick<Offer, 'page'>) =>
  a?.siteId === b?.siteId && a?.screen === b?.screen;

/** A screen that is handed over again, for another page or with other words, is a new order. */
const isCorrectedBy = (earlier: Offer, offer: Offer) =>
  offer.page !== undefined && (earlier.page?.page !== offer.page.page || earlier.summary !== offer.summary);

/** Repeating a pending offer changes nothing. One with a newer artifact supersedes it. */
export function offerHandoff(project: Project, session: Session, offer: Offer, context: Context): Decision {
  const isBetweenThem = (other: Handoff) =>
    other.featureId === session.featureId &&
    other.fromAgent === offer.fromAgent &&
    other.toAgent === offer.toAgent &&
    isAboutTheSame(other, offer);
  const repeated = Object.values(project.handoffs).find(
    (other) =>
      other.status === 'offered' &&
      isBetweenThem(other) &&
      other.sessionId === session.sessionId &&
      other.artifactId === offer.artifactId &&
      !isCorrectedBy(other, offer),
  );
  if (repeated) return { id: repeated.id, events: [] };

  const isOlder = (other: Handoff) =>
    isBetweenThem(other) &&
    ((offer.artifactId !== null && other.artifactId !== offer.artifactId) || isCorrectedBy(other, offer));
  const handoffId = context.newId();
  return {
    id: handoffId,
    events: [
      ...supersedeOffers(project, isOlder, context),
      eventsAt(context, session)('handoff.offered', { handoffId, ...offer }),
    ],
  };
}

export function offerManually(
  project: Project,
  session: Session,
  { toAgent, fromAgent, artifactId, summary }: AcceptanceCommands['offer'],
  roster: string[],
  context: Context,
): Decision {
  const stranger = [toAgent, fromAgent].find((agent) => agent !== undefined && !roster.includes(agent));
  if (stranger !== undefined) return agentNotFound(stranger, roster);

  const feature = featureOf(project, session);
  const isCurrent = Object.values(project.items).some(
    (item) => item.eventId === artifactId && isVisibleTo(item, feature),
  );
  if (artifactId !== undefined && !isCurrent) {
    return refuse(
      'artifact_not_found',
      'artifactId must be the current version of an artifact of this feature.',
    );
  }
  const offer = {
    toAgent,
    fromAgent: fromAgent ?? null,
    artifactId: artifactId ?? null,
    manual: true,
    summary,
  };
  return offerHandoff(project, session, offer, context);
}

/** The one way in for an agent, whether by the card or by the readiness click. */
export function acceptHandoff(
  project: Project,
  session: Session,
  handoffId: string,
  roster: string[],
  context: Context,
  click?: Click,
): Decision {
  return withPendingOffer(project, session, handoffId, (offer) => {
    const { toAgent, featureId } = offer;
    if (!roster.includes(toAgent)) {
      return refuse(
        'agent_not_on_roster',
        `${toAgent} is not on the roster. Add it to "agents" in the configuration file, restart, and accept the offer.`,
      );
    }
    const event = eventsAt(context, session);
    const implicito = click && ({ via: 'readiness.confirmed', readinessEventId: click.eventId } as const);
    const isRival = (other: Handoff) =>
      other.id !== handoffId &&
      other.featureId === featureId &&
      other.toAgent === toAgent &&
      isAboutTheSame(other, offer);
    const notes = Object.values(project.handoffs).flatMap((other) =>
      other.status === 'offered' && other.manual && isRival(other) ? (other.summary ?? []) : [],
    );
    return {
      events: [
        event('handoff.accepted', { handoffId, toAgent, implicito, ...(notes.length > 0 && { notes }) }),
        ...(session.lanes[toAgent] || !roleOf(toAgent)
          ? []
          : [event('agent.activated', { agent: toAgent, handoffId, implicito })]),
        ...supersedeOffers(project, isRival, context),
      ],
    };
  });
}

export const declineHandoff = (project: Project, session: Session, handoffId: string, context: Context) =>
  withPendingOffer(project, session, handoffId, ({ toAgent }) => ({
    events: [eventsAt(context, session)('handoff.declined', { handoffId, toAgent })],
  }));

export const supersedeOffers = (
  project: Project,
  matches: (offer: Handoff) => boolean,
  context: Context,
): NewEvent[] =>
  Object.values(project.handoffs)
    .filter((offer) => offer.status === 'offered' && matches(offer))
    .map((offer) =>
      eventsAt(context, offer)('handoff.superseded', { handoffId: offer.id, toAgent: offer.toAgent }),
    );

export const agentNotFound = (agent: string, roster: string[]) =>
  refuse('agent_not_found', `There is no agent "${agent}" on the roster, which has ${listed(roster)}.`);

function withPendingOffer(
  project: Project,
  session: Session,
  id: string,
  decide: (offer: Handoff) => Decision,
) {
  const offer = find(project.handoffs, id);
  if (offer?.sessionId !== session.sessionId) {
    return refuse('handoff_not_found', 'This session has no such handoff. Check its id.');
  }
  if (offer.status !== 'offered') {
    return refuse(
      'not_offered',
      `This handoff was already ${offer.status}. Reload to see the current offers.`,
    );
  }
  return decide(offer);
}
