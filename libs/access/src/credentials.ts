import { type Decision, refuse } from '#domain';
import type { Fold } from '#log';

/** A link is traded, once, for a cookie. A token is for scripts. */
export type CredentialKind = 'link' | 'cookie' | 'token';

export interface Credential {
  kind: CredentialKind;
  personId: string;
  expiresAt?: string;
}

/** Only hashes are ever recorded. */
export type AccessEvent =
  | { type: 'credential.issued'; payload: Credential & { hash: string } }
  | { type: 'credential.withdrawn'; payload: { hash: string } };

/** By hash. */
export type Credentials = Readonly<Record<string, Credential>>;

export const credentialsFold: Fold<Credentials, AccessEvent & { createdAt: string }> = {
  initial: {},
  evolve(credentials, events) {
    const next = new Map(Object.entries(credentials));
    for (const { type, payload, createdAt } of events) {
      if (type === 'credential.issued') next.set(payload.hash, payload);
      else next.delete(payload.hash);
      for (const [hash, credential] of next)
        if (hasExpired(credential, new Date(createdAt))) next.delete(hash);
    }
    return Object.fromEntries(next);
  },
};

const hasExpired = ({ expiresAt }: Credential, now: Date) =>
  expiresAt !== undefined && new Date(expiresAt) <= now;

const day = 24 * 60 * 60 * 1000;
export const lifetimeMs = { link: day, cookie: 30 * day, token: undefined };

export function issued(kind: CredentialKind, personId: string, hash: string, now: Date): AccessEvent {
  const lifetime = lifetimeMs[kind];
  const expiresAt = lifetime === undefined ? undefined : new Date(now.getTime() + lifetime).toISOString();
  return { type: 'credential.issued', payload: { kind, personId, hash, expiresAt } };
}

export const withdrawn = (hash: string): AccessEvent => ({ type: 'credential.withdrawn', payload: { hash } });

export function holderOf(
  credentials: Credentials,
  kind: CredentialKind,
  hash: string,
  now: Date,
): string | undefined {
  const credential = credentials[hash];
  return credential?.kind === kind && !hasExpired(credential, now) ? credential.personId : undefined;
}

export function redeemLink(
  credentials: Credentials,
  linkHash: string,
  cookieHash: string,
  now: Date,
): Decision<AccessEvent> {
  const personId = holderOf(credentials, 'link', linkHash, now);
  return personId === undefined
    ? refuse(
        'invalid_link',
        'This sign-in link was already used, or has expired. Run "mutirao link" for a new one.',
      )
    : { events: [withdrawn(linkHash), issued('cookie', personId, cookieHash, now)] };
}
