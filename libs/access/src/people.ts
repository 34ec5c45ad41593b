import { refuse } from '#domain';
import { aboutPerson, actorOf, byOwner, isOwner, issued, type Rule, withdrawn } from './rule.js';
import { type Credential, everything, firstOwner, type Terms } from './state.js';

const staysOwner = refuse(
  'last_owner',
  'The first owner is the operator\'s seat, which "mutirao link" signs in to, so it stays an owner. To hand it over, sign it out everywhere, revoke its tokens and rename it.',
);

/** An owner has seen the links that they made for others, so those end with their ownership. */
const wasSentBy = (id: string, { kind, createdBy }: Credential) =>
  createdBy === id && (kind === 'invitation' || kind === 'sent-link');

/** The invitation's id becomes the person's. */
export const invite = ({ name, role, grants }: Terms): Rule =>
  byOwner((_, occasion) => {
    const terms = { name, role, grants: role === 'owner' ? everything : grants };
    return {
      id: occasion.id,
      events: [issued({ kind: 'invitation', personId: occasion.id, terms }, occasion)],
    };
  });

export const withdrawInvitation = (id: string): Rule =>
  byOwner((state, { by }) => {
    const events = withdrawn(state, by, (one) => one.kind === 'invitation' && one.id === id);
    return events.length > 0
      ? { events }
      : refuse('invitation_not_found', 'There is no such invitation. If it was used, revoke the person.');
  });

export const changePerson = (id: string, change: Partial<Terms>): Rule =>
  aboutPerson(id, (state, { by }) => {
    const staysOrBecomesOwner = change.role ? change.role === 'owner' : isOwner(state, id);
    if (id === firstOwner && !staysOrBecomesOwner) return staysOwner;
    if (staysOrBecomesOwner && change.grants?.everything === false)
      return refuse(
        'invalid_edit',
        'An owner has everything. To name projects and sites, change the role too.',
      );
    const payload = { ...change, ...(change.role === 'owner' && { grants: everything }), id };
    return {
      events: [
        { type: 'person.changed', actor: actorOf(by), payload },
        ...withdrawn(state, by, (one) => !staysOrBecomesOwner && wasSentBy(id, one)),
      ],
    };
  });

export const revokePerson = (id: string): Rule =>
  aboutPerson(id, (state, { by }) => {
    if (id === firstOwner) return staysOwner;
    return {
      events: [
        { type: 'person.revoked', actor: actorOf(by), payload: { id } },
        ...withdrawn(state, by, (one) => one.personId === id || wasSentBy(id, one)),
      ],
    };
  });
