import { createHash, randomBytes } from 'node:crypto';
import type { Refusal } from '#domain';
import { accessSubject, type EventLog, Store } from '#log';
import { credentialsFold, holderOf, issued, redeemLink, withdrawn } from './credentials.js';

export const firstOwner = 'owner';

const newSecret = () => randomBytes(32).toString('base64url');
const hashOf = (secret: string) => createHash('sha256').update(secret).digest('hex');

/** Issues and checks secrets against the log, so that every gateway replica and the command line agree. */
export class Access {
  private readonly store;
  private readonly ownerTokenHash?: string;

  constructor(log: EventLog, ownerToken?: string) {
    this.store = new Store(log, credentialsFold);
    this.ownerTokenHash = ownerToken && hashOf(ownerToken);
  }

  async issue(kind: 'link' | 'token', personId = firstOwner): Promise<string> {
    const secret = newSecret();
    await this.store.transact(accessSubject, () => ({
      events: [issued(kind, personId, hashOf(secret), new Date())],
    }));
    return secret;
  }

  async signInLink(publicUrl: string): Promise<string> {
    return `${publicUrl}/sign-in?token=${await this.issue('link')}`;
  }

  async redeem(link: string): Promise<{ cookie: string; refusal?: Refusal }> {
    const cookie = newSecret();
    const { refusal } = await this.store.transact(accessSubject, (credentials) =>
      redeemLink(credentials, hashOf(link), hashOf(cookie), new Date()),
    );
    return { cookie, refusal };
  }

  async withdraw(secret: string): Promise<void> {
    const hash = hashOf(secret);
    await this.store.transact(accessSubject, (credentials) => ({
      events: hash in credentials ? [withdrawn(hash)] : [],
    }));
  }

  /** The person whose secret this is. The log is asked each time, so a withdrawal holds at once on every replica. */
  async identify(kind: 'cookie' | 'token', secret: string): Promise<string | undefined> {
    const hash = hashOf(secret);
    if (kind === 'token' && hash === this.ownerTokenHash) return firstOwner;
    return holderOf((await this.store.read(accessSubject)).state, kind, hash, new Date());
  }

  async isAnyoneSignedIn(): Promise<boolean> {
    const { state } = await this.store.read(accessSubject);
    return Object.keys(state).some((hash) => holderOf(state, 'cookie', hash, new Date()) !== undefined);
  }
}
