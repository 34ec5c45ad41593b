import { type Decision, refuse } from '#domain';
import {
  type AccessEvent,
  type AccessState,
  activePerson,
  type Credential,
  type CredentialKind,
  everything,
  firstOwner,
  type Issue,
  liveCredential,
  liveCredentials,
  operator,
  type Terms,
} from './state.js';

/** Who decides and when, with an id and the hash of a secret for whatever it may create. */
export interface Occasion {
  by: string;
  now: Date;
  id: string;
  hash: string;
}

export type Rule = (state: AccessState, occasion: Occasion) => Decision<AccessEvent>;

const day = 24 * 60 * 60 * 1000;
export const lifetimeMs = {
  link: day,
  'sent-link': day,
  invitation: 7 * day,
  cookie: 30 * day,
  token: undefined,
};
export const mostTokens = 100;

const personNotFound = refuse(
  'person_not_found',
  'There is no such person, or they were revoked. Check the id.',
);
const staysOwner = refuse(
  'last_owner',
  'The first owner is the operator\'s seat, which "mutirao link" signs in to, so it stays an owner. To hand it over, sign it out everywhere, revoke its tokens and rename it.',
);
export const invalidLink = refuse(
  'invalid_link',
  'This link was already used, was withdrawn or has expired. Ask an owner for a new one, or run "mutirao link".',
);

const actorOf = (id: string) => ({ kind: id === operator ? 'system' : 'user', id }) as const;

function issued(
  fields: Omit<Issue, 'id' | 'hash' | 'expiresAt'>,
  { by, now, id, hash }: Occasion,
): AccessEvent {
  const lifetime = lifetimeMs[fields.kind];
  const expiresAt = lifetime === undefined ? undefined : new Date(now.getTime() + lifetime).toISOString();
  return { type: 'credential.issued', actor: actorOf(by), payload: { ...fields, id, hash, expiresAt } };
}

const withdrawn = (state: AccessState, by: string, matches: (credential: Credential) => boolean) =>
  [...state.credentials.values()].filter(matches).map(({ hash }): AccessEvent => ({
    type: 'credential.withdrawn',
    actor: actorOf(by),
    payload: { hash },
  }));

/** An owner has seen the links that they made for others, so those end with their ownership. */
const wasSentBy = (id: string, { kind, createdBy }: Credential) =>
  createdBy === id && (kind === 'invitation' || kind === 'sent-link');

const isOwner = (state: AccessState, id: string) => activePerson(state, id)?.role === 'owner';

/** The guard has asked already, but its answer may be older than a revocation. */
const byOwner =
  (rule: Rule): Rule =>
  (state, occasion) =>
    isOwner(state, occasion.by) ? rule(state, occasion) : refuse('forbidden', 'Only an owner may do this.');

const aboutPerson = (id: string, rule: Rule): Rule =>
  byOwner((state, occasion) => (activePerson(state, id) ? rule(state, occasion) : personNotFound));

export const issueToFirstOwner =
  (fields: Pick<Issue, 'kind' | 'name' | 'scope'>): Rule =>
  (_, occasion) => ({ events: [issued({ ...fields, personId: firstOwner }, occasion)] });

export const withdrawByHash =
  (hash: string): Rule =>
  (state, { by }) => ({ events: withdrawn(state, by, (credential) => credential.hash === hash) });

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

export const signOutEverywhere = (id: string): Rule =>
  aboutPerson(id, (state, { by }) => ({
    events: withdrawn(state, by, ({ personId, kind }) => personId === id && kind !== 'token'),
  }));

export const createToken =
  ({ name, scope }: Pick<Issue, 'name' | 'scope'>): Rule =>
  (state, occasion) => {
    const { by, now, id } = occasion;
    if (!activePerson(state, by)) return personNotFound;
    if (liveCredentials(state, 'token', now).filter(({ personId }) => personId === by).length >= mostTokens)
      return refuse('too_many_tokens', `A person may have ${mostTokens} tokens. Revoke one first.`);
    return { id, events: [issued({ kind: 'token', personId: by, name, scope }, occasion)] };
  };

export const revokeToken =
  (id: string): Rule =>
  (state, { by }) => {
    const isTheirsToRevoke = ({ personId }: Credential) => personId === by || isOwner(state, by);
    const events = withdrawn(
      state,
      by,
      (one) => one.kind === 'token' && one.id === id && isTheirsToRevoke(one),
    );
    return events.length > 0
      ? { events }
      : refuse('token_not_found', 'You have no such token. Check its id.');
  };
