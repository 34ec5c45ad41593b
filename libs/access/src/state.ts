import type { Fold } from '#log';

export const personRoles = ['owner', 'member', 'viewer'] as const;
export type PersonRole = (typeof personRoles)[number];

export interface Grants {
  /** Every project and site, present and future. */
  everything: boolean;
  projects: string[];
  sites: string[];
}

export const everything: Grants = { everything: true, projects: [], sites: [] };

export interface Terms {
  name: string;
  role: PersonRole;
  grants: Grants;
}

export interface Person extends Omit<Terms, 'name'> {
  id: string;
  /** The first owner has none until renamed, and goes by the one in the settings. */
  name?: string;
  invitedBy?: string;
  joinedAt?: string;
  revoked?: { by: string; at: string };
}

/** Limits a token to one project, and to what a coding agent does there. */
export interface Scope {
  project: string;
}

/**
 * A link, which the command line prints, is traded for a cookie by being opened. An invitation or a sent link
 * travels through programs that open it for a preview, so its trade takes a click. A token is for scripts.
 */
export type CredentialKind = 'link' | 'sent-link' | 'invitation' | 'cookie' | 'token';

export interface Issue {
  id: string;
  kind: CredentialKind;
  personId: string;
  hash: string;
  expiresAt?: string;
  /** Of a token. */
  name?: string;
  scope?: Scope;
  /** Of an invitation. */
  terms?: Terms;
}

export type Credential = Issue & { createdBy: string; createdAt: string };

/** The actor of what the command line does. */
export const operator = 'operator';

/** Only hashes are ever recorded. */
export type AccessEvent = { actor: { kind: 'user' | 'system'; id: string } } & (
  | { type: 'credential.issued'; payload: Issue }
  | { type: 'credential.withdrawn'; payload: { hash: string } }
  | { type: 'person.joined'; payload: Terms & { id: string; invitedBy: string } }
  | { type: 'person.changed'; payload: Partial<Terms> & { id: string } }
  | { type: 'person.revoked'; payload: { id: string } }
);

export interface AccessState {
  /** By id. The revoked stay, so that what they decided keeps their name. */
  people: ReadonlyMap<string, Person>;
  /** By hash. */
  credentials: ReadonlyMap<string, Credential>;
}

/** The operator's seat. It is there from the start and stays an owner, so an install always has one. */
export const firstOwner = 'owner';

const hasExpired = ({ expiresAt }: Issue, now: string): boolean =>
  expiresAt !== undefined && expiresAt <= now;

export const accessFold: Fold<AccessState, AccessEvent & { createdAt: string }> = {
  initial: {
    people: new Map([[firstOwner, { id: firstOwner, role: 'owner', grants: everything }]]),
    credentials: new Map(),
  },
  evolve(state, events) {
    const people = new Map(state.people);
    const credentials = new Map(state.credentials);
    const change = (id: string, fields: Partial<Person>) => {
      const person = people.get(id);
      if (person) people.set(id, { ...person, ...fields });
    };
    for (const { type, payload, actor, createdAt } of events) {
      if (type === 'credential.issued')
        credentials.set(payload.hash, { ...payload, createdBy: actor.id, createdAt });
      else if (type === 'credential.withdrawn') credentials.delete(payload.hash);
      else if (type === 'person.joined') people.set(payload.id, { ...payload, joinedAt: createdAt });
      else if (type === 'person.changed') change(payload.id, payload);
      else change(payload.id, { revoked: { by: actor.id, at: createdAt } });
    }
    const now = events[0]?.createdAt ?? '';
    for (const credential of credentials.values())
      if (hasExpired(credential, now)) credentials.delete(credential.hash);
    return { people, credentials };
  },
};

export function activePerson({ people }: AccessState, id: string): Person | undefined {
  const person = people.get(id);
  return person?.revoked ? undefined : person;
}

export function liveCredential(
  { credentials }: AccessState,
  kinds: CredentialKind[],
  hash: string,
  now: Date,
) {
  const credential = credentials.get(hash);
  return credential && kinds.includes(credential.kind) && !hasExpired(credential, now.toISOString())
    ? credential
    : undefined;
}

export const liveCredentials = ({ credentials }: AccessState, kind: CredentialKind, now: Date) =>
  [...credentials.values()].filter((one) => one.kind === kind && !hasExpired(one, now.toISOString()));
