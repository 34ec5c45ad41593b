import type { Schemas, Session } from '../../api/types';
import { entryAgent } from '../session-scope';

/** The offers that need a person: in flow order, and the newest first among those to one agent. */
export function openOffers({ handoffs, acceptingHandoffIds, agents }: Session): Schemas['Handoff'][] {
  const place = ({ toAgent }: Schemas['Handoff']) => agents.findIndex(({ id }) => id === toAgent);
  return handoffs
    .filter(({ id, status }) => status === 'offered' && !acceptingHandoffIds.includes(id))
    .reverse()
    .sort((one, other) => place(one) - place(other));
}

/** Work in progress may yet replace an offer, except the brief's, on which agents start side by side. */
export function suggestedOffer(session: Session): Schemas['Handoff'] | undefined {
  const [first] = openOffers(session);
  return first?.fromAgent === entryAgent || session.workingAgents.length === 0 ? first : undefined;
}
