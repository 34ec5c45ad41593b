import { type Decision, refuse } from '#domain';
import {
  type AccessEvent,
  type AccessState,
  activePerson,
  type Credential,
  type Issue,
  operator,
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

export const personNotFound = refuse(
  'person_not_found',
  'There is no such person, or they were revoked. Check the id.',
);

export const actorOf = (id: string) => ({ kind: id === operator ? 'system' : 'user', id }) as const;

export function issued(
  fields: Omit<Issue, 'id' | 'hash' | 'expiresAt'>,
  { by, now, id, hash }: Occasion,
): AccessEvent {
  const lifetime = lifetimeMs[fields.kind];
  const expiresAt = lifetime === undefined ? undefined : new Date(now.getTime() + lifetime).toISOString();
  return { type: 'credential.issued', actor: actorOf(by), payload: { ...fields, id, hash, expiresAt } };
}

export const withdrawn = (state: AccessState, by: string, matches: (credential: Credential) => boolean) =>
  [...state.credentials.values()].filter(matches).map(({ hash }): AccessEvent => ({
    type: 'credential.withdrawn',
    actor: actorOf(by),
    payload: { hash },
  }));

export const isOwner = (state: AccessState, id: string) => activePerson(state, id)?.role === 'owner';

/** The guard has asked already, but its answer may be older than a revocation. */
export const byOwner =
  (rule: Rule): Rule =>
  (state, occasion) =>
    isOwner(state, occasion.by) ? rule(state, occasion) : refuse('forbidden', 'Only an owner may do this.');

export const aboutPerson = (id: string, rule: Rule): Rule =>
  byOwner((state, occasion) => (activePerson(state, id) ? rule(state, occasion) : personNotFound));
