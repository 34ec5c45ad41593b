import { createHash, randomBytes, randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Outcome, RequestKey } from '#domain';
import { accessSubject, type EventLog, type Folded, Store } from '#log';
import type { Rule } from './rule.js';
import { issueToFirstOwner, withdrawByHash } from './sign-in.js';
import { accessFold, type AccessState, firstOwner, type Issue, liveCredentials, operator } from './state.js';

const sharedLookMs = 100;
const shared = new WeakMap<EventLog, Access>();

export const hashOf = (secret: string): string => createHash('sha256').update(secret).digest('hex');

export const nameOf = ({ people }: AccessState, id: string, ownerName: string): string =>
  people.get(id)?.name ?? (id === firstOwner ? ownerName : id);

export type AccessSnapshot = Pick<Folded<AccessState>, 'state' | 'seq'>;

/** People and their secrets, kept on the log, so that every gateway replica and the command line agree. */
export class Access {
  /** The newest that this process has read. The log may be ahead of it. */
  latest: AccessSnapshot = { state: accessFold.initial, seq: 0 };
  private readonly store;
  private sharedLook?: Promise<AccessSnapshot>;

  constructor(log: EventLog) {
    this.store = new Store(log, accessFold);
  }

  /** The one that a process's services share, so that the subject is read once. */
  static of(log: EventLog): Access {
    const access = shared.get(log) ?? new Access(log);
    shared.set(log, access);
    return access;
  }

  /** The log is asked each time, so a revocation holds at once on every replica. */
  async read(): Promise<AccessSnapshot> {
    const folded = await this.store.read(accessSubject);
    if (folded.seq > this.latest.seq) this.latest = folded;
    return this.latest;
  }

  /** As current as `read`, but a moment later, so that any number of callers cost one look at the log. */
  readShared(): Promise<AccessSnapshot> {
    return (this.sharedLook ??= sleep(sharedLookMs).then(() => {
      this.sharedLook = undefined;
      return this.read();
    }));
  }

  /** `secret` is there if the rule issued one. A repeated request gets none, since only its hash was kept. */
  async decide(
    { personId, requestKey }: { personId: string; requestKey?: RequestKey },
    rule: Rule,
  ): Promise<Outcome & { secret?: string }> {
    const secret = randomBytes(32).toString('base64url');
    const occasion = { by: personId, id: randomUUID(), hash: hashOf(secret) };
    const { id, refusal, state } = await this.store.transact(
      accessSubject,
      (current) => rule(current, { ...occasion, now: new Date() }),
      requestKey,
    );
    return { id, refusal, secret: state.credentials.has(occasion.hash) ? secret : undefined };
  }

  /** For the operator, who can write to the log and so needs no sign-in. */
  async issue(kind: 'link' | 'token', fields: Pick<Issue, 'name' | 'scope'> = {}): Promise<string> {
    const { secret } = await this.decide({ personId: operator }, issueToFirstOwner({ kind, ...fields }));
    if (!secret) throw new Error(`The new ${kind} was withdrawn at once`);
    return secret;
  }

  async signInLink(publicUrl: string): Promise<string> {
    return `${publicUrl}/sign-in?token=${await this.issue('link')}`;
  }

  async withdraw(secret: string, personId = operator): Promise<void> {
    await this.decide({ personId }, withdrawByHash(hashOf(secret)));
  }

  async isAnyoneSignedIn(): Promise<boolean> {
    return liveCredentials((await this.read()).state, 'cookie', new Date()).length > 0;
  }
}
