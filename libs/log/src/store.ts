import { randomUUID } from 'node:crypto';
import { LRUCache } from 'lru-cache';
import type { Decision, Outcome, RequestKey } from '#domain';
import { type Entry, type Position, type Receipt, start } from './commit.js';
import type { EventLog } from './event-log.js';

const cacheBytes = 48 * 1024 * 1024;
const receiptsKept = 1_000;

export interface Fold<S, E> {
  initial: S;
  evolve(state: S, events: E[]): S;
}

/** A subject's state as of one commit. Any such value is right, however old: the log brings it up to date. */
export interface Folded<S> extends Position {
  state: S;
  /** Of the last event. */
  seq: number;
  receipts: Receipt[];
  /** Roughly what it takes in memory. */
  bytes: number;
}

export type LoadSnapshot<S> = (subject: string) => Promise<Folded<S> | undefined>;

/** The states that decisions are made on: cached, caught up from the log, and guarded by the expected sequence. */
export class Store<S, E> {
  private readonly cache = new LRUCache<string, Folded<S>>({
    maxSize: cacheBytes,
    sizeCalculation: ({ bytes }) => Math.min(bytes + 1, cacheBytes / 16),
  });
  private readonly queues = new Map<string, Promise<unknown>>();

  constructor(
    private readonly log: EventLog,
    private readonly fold: Fold<S, E>,
    private readonly loadSnapshot?: LoadSnapshot<S>,
  ) {}

  /** The state with every commit that had landed when this was called. */
  async read(subject: string): Promise<Folded<S>> {
    const cached = this.cache.get(subject);
    return cached ? this.catchUp(subject, cached) : this.inOrder(subject, () => this.load(subject));
  }

  /** A state that holds at least this commit; the log is asked only if the cached one does not. */
  async including({ subject, streamSeq }: Pick<Entry, 'subject' | 'streamSeq'>): Promise<Folded<S>> {
    const cached = this.cache.get(subject);
    return cached && cached.streamSeq >= streamSeq ? cached : this.read(subject);
  }

  /** Keeps a cached state warm. Returns it, if there is one. */
  absorb(entry: Entry<E>): Folded<S> | undefined {
    const cached = this.cache.peek(entry.subject);
    return cached?.seq === entry.firstSeq - 1 ? this.advance(cached, entry) : cached;
  }

  /** Decides on the latest state and appends the result. `decide` runs again whenever another writer came first. */
  transact(
    subject: string,
    decide: (state: S) => Decision<object>,
    key?: RequestKey,
  ): Promise<Outcome & { state: S }> {
    return this.inOrder(subject, async () => {
      let folded = this.cache.get(subject) ?? (await this.load(subject));
      for (;;) {
        const receipt = key && folded.receipts.findLast(({ id }) => id === key.id);
        if (receipt)
          return { ...(receipt.digest === key.digest ? receipt.outcome : keyReused), state: folded.state };

        const { events, ...outcome } = decide(folded.state);
        const entry =
          events.length > 0
            ? await this.append(subject, folded, events, key && { ...key, outcome })
            : undefined;
        if (entry) return { ...outcome, state: this.advance(folded, entry).state };

        // With nothing to append, no expected sequence vouches for the state, so the log is asked.
        const latest = await this.catchUp(subject, folded);
        if (latest === folded && events.length === 0) return { ...outcome, state: folded.state };
        if (latest === folded && !(await this.log.holds(folded))) folded = await this.restart(subject);
        else folded = latest;
      }
    });
  }

  private append(subject: string, folded: Folded<S>, events: object[], receipt?: Receipt) {
    const createdAt = new Date().toISOString();
    return this.log.append<E>(subject, folded.streamSeq, {
      v: 1,
      id: randomUUID(),
      seq: folded.seq + 1,
      createdAt,
      events,
      receipt,
    });
  }

  private async load(subject: string): Promise<Folded<S>> {
    const cached = this.cache.get(subject);
    if (cached) return this.catchUp(subject, cached);
    const snapshot = await this.loadSnapshot?.(subject);
    if (!snapshot || !(await this.log.holds(snapshot))) return this.restart(subject);
    return this.catchUp(subject, this.remember(subject, snapshot));
  }

  private restart(subject: string): Promise<Folded<S>> {
    this.cache.delete(subject);
    return this.catchUp(subject, { ...start, state: this.fold.initial, seq: 0, receipts: [], bytes: 0 });
  }

  private async catchUp(subject: string, from: Folded<S>): Promise<Folded<S>> {
    let folded = from;
    for (let entry; (entry = await this.log.next<E>(subject, folded.streamSeq));)
      folded = this.advance(folded, entry);
    return folded;
  }

  /** The state after this commit, or a later one that is already cached. */
  private advance(folded: Folded<S>, entry: Entry<E>): Folded<S> {
    const cached = this.cache.peek(entry.subject);
    if (cached && cached.seq >= entry.lastSeq) return cached;
    return this.remember(entry.subject, {
      state: this.fold.evolve(folded.state, entry.events),
      seq: entry.lastSeq,
      streamSeq: entry.streamSeq,
      commitId: entry.commitId,
      receipts: entry.receipt ? [...folded.receipts.slice(1 - receiptsKept), entry.receipt] : folded.receipts,
      bytes: folded.bytes + entry.bytes,
    });
  }

  private remember(subject: string, folded: Folded<S>): Folded<S> {
    this.cache.set(subject, folded);
    return folded;
  }

  /** Writers in one process take turns on a subject, instead of meeting each other as conflicts. */
  private inOrder<T>(subject: string, task: () => Promise<T>): Promise<T> {
    const result = (this.queues.get(subject) ?? Promise.resolve()).then(task);
    const settled = result.then(forget, forget);
    const { queues } = this;
    function forget() {
      if (queues.get(subject) === settled) queues.delete(subject);
    }
    queues.set(subject, settled);
    return result;
  }
}

const keyReused: Outcome = {
  refusal: {
    code: 'idempotency_key_reused',
    detail: 'This Idempotency-Key was already used with a different body. Use a new key for a new request.',
  },
};
