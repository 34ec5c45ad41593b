import { refuse } from '#domain';
import { aboutPerson, actorOf, issued, type Rule, withdrawn } from './rule.js';
import { type AccessEvent, type CredentialKind, firstOwner, type Issue, liveCredential } from './state.js';

export const invalidLink = refuse(
  'invalid_link',
  'This link was already used, was withdrawn or has expired. Ask an owner for a new one, or run "mutirao link".',
);

export const issueToFirstOwner =
  (fields: Pick<Issue, 'kind' | 'name' | 'scope'>): Rule =>
  (_, occasion) => ({ events: [issued({ ...fields, personId: firstOwner }, occasion)] });

export const withdrawByHash =
  (hash: string): Rule =>
  (state, { by }) => ({ events: withdrawn(state, by, (credential) => credential.hash === hash) });

export const sendLink = (personId: string): Rule =>
  aboutPerson(personId, (state, occasion) => ({
    id: occasion.id,
    events: [
      ...withdrawn(state, occasion.by, (one) => one.kind === 'sent-link' && one.personId === personId),
      issued({ kind: 'sent-link', personId }, occasion),
    ],
  }));

export const redeem =
  (kinds: CredentialKind[], linkHash: string): Rule =>
  (state, occasion) => {
    const link = liveCredential(state, kinds, linkHash, occasion.now);
    if (!link) return invalidLink;
    const { personId, terms, createdBy } = link;
    const actor = actorOf(personId);
    const events: AccessEvent[] = [{ type: 'credential.withdrawn', actor, payload: { hash: linkHash } }];
    if (terms)
      events.push({
        type: 'person.joined',
        actor,
        payload: { ...terms, id: personId, invitedBy: createdBy },
      });
    return {
      id: personId,
      events: [...events, issued({ kind: 'cookie', personId }, { ...occasion, by: personId })],
    };
  };

export const signOutEverywhere = (id: string): Rule =>
  aboutPerson(id, (state, { by }) => ({
    events: withdrawn(state, by, ({ personId, kind }) => personId === id && kind !== 'token'),
  }));
