import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { LRUCache } from 'lru-cache';
import type { Decision, Outcome, RequestKey } from '#domain';
import { type Entry, type Position, start, UnreadableCommit } from './commit.js';
import type { EventLog } from './event-log.js';
import { type Fold, type Folded, foldIn } from './fold.js';
import { LogUnavailable, StaleAnswer } from './streams.js';
import { TurnTaking } from './turn-taking.js';

const cacheBytes = 48 * 1024 * 1024;

type Decide<S> = (state: S) => Decision<object>;

/** One commit, over all the attempts that it takes. */
interface Write {
  commitId: string;
  /** Places where an append got no answer, and so may have landed. */
  unsureAfter: Set<number>;
  key?: RequestKey;
  correlationId?: string;
}

export type LoadSnapshot<S> = (subject: string) => Promise<Folded<S> | undefined>;

/** The states that decisions are made on: cached, caught up from the log, and guarded by the expected sequence. */
export class Store<S, E> {
  private readonly cache = new LRUCache<string, Folded<S>>({
    maxSize: cacheBytes,
    sizeCalculation: ({ bytes }) => Math.min(bytes + 1, cacheBytes / 16),
  });
  /** Writers in one process take turns on a subject, instead of meeting each other as conflicts. */
  private readonly writers = new TurnTaking();

  constructor(
    private readonly log: EventLog,
    private readonly fold: Fold<S, E>,
    private readonly loadSnapshot?: LoadSnapshot<S>,
  ) {}

  /** The state with every commit that had landed when this was called. `known` is one that is known to have. */
  async read(subject: string, known = 0): Promise<Folded<S>> {
    const cached = this.cache.get(subject);
    const folded = await (cached
      ? this.catchUp(subject, cached)
      : this.writers.run(subject, () => this.load(subject)));
    if (folded.streamSeq < known) throw new StaleAnswer(subject, known);
    return folded;
  }

  /** A state that holds at least this commit; the log is asked only if the cached one does not. */
  async including({ subject, streamSeq }: Pick<Entry, 'subject' | 'streamSeq'>): Promise<Folded<S>> {
    const cached = this.cache.get(subject);
    return cached && cached.streamSeq >= streamSeq ? cached : this.read(subject, streamSeq);
  }

  holds(subject: string): boolean {
    return this.cache.has(subject);
  }

  /** Keeps a cached state warm. Returns it, if there is one. */
  absorb(entry: Entry<E>): Folded<S> | undefined {
    const cached = this.cache.peek(entry.subject);
    const isNext = cached?.seq === entry.firstSeq - 1 && cached.empty === entry.afterEmpty;
    return isNext ? this.advance(cached, entry) : cached;
  }

  /** Decides on the latest state and appends the result. `decide` runs again whenever another writer came first. */
  transact(
    subject: string,
    decide: Decide<S>,
    key?: RequestKey,
    correlationId?: string,
  ): Promise<Outcome & { state: S }> {
    return this.attempt(subject, decide, {
      commitId: randomUUID(),
      unsureAfter: new Set(),
      key,
      correlationId,
    });
  }

  /** For a result that was paid for: waits out a log that is away or full, and still lands it only once. */
  async insist(subject: string, decide: Decide<S>, giveUp: AbortSignal, correlationId?: string): Promise<S> {
    const write = { commitId: randomUUID(), unsureAfter: new Set<number>(), correlationId };
    for (;;) {
      try {
        return (await this.attempt(subject, decide, write)).state;
      } catch (error) {
        if (!(error instanceof LogUnavailable) || giveUp.aborted) throw error;
        await sleep(1_000);
      }
    }
  }

  private attempt(subject: string, decide: Decide<S>, write: Write): Promise<Outcome & { state: S }> {
    const { key } = write;
    return this.writers.run(subject, async () => {
      let folded = this.cache.get(subject) ?? (await this.load(subject));
      for (;;) {
        const { state } = folded;
        const receipt = key && folded.receipts.findLast(({ id }) => id === key.id);
        if (receipt) return { ...(receipt.digest === key.digest ? receipt.outcome : keyReused), state };
        if (await this.landedAfterAll(subject, folded, write)) return { state };

        const { events, ...outcome } = decide(state);
        // Without a receipt, a repeat of a Stop that found nothing to stop could stop a later turn.
        const isRecorded = events.length > 0 || (key !== undefined && !outcome.refusal);
        const entry = isRecorded ? await this.append(subject, folded, events, outcome, write) : undefined;
        if (entry) return { ...outcome, state: this.advance(folded, entry).state };

        // With nothing to append, no expected sequence vouches for the state, so the log is asked.
        const latest = await this.catchUp(subject, folded);
        if (latest === folded && !isRecorded) return { ...outcome, state };
        folded = latest === folded && !(await this.log.holds(folded)) ? await this.restart(subject) : latest;
      }
    });
  }

  private async append(subject: string, folded: Folded<S>, events: object[], outcome: Outcome, write: Write) {
    const receipt = write.key && { ...write.key, outcome };
    const commit = {
      v: 1 as const,
      id: write.commitId,
      seq: folded.seq + 1,
      createdAt: new Date().toISOString(),
      events,
      afterEmpty: folded.empty,
      receipt,
      correlationId: write.correlationId,
    };
    try {
      return await this.log.append<E>(subject, folded.streamSeq, commit);
    } catch (error) {
      write.unsureAfter.add(folded.streamSeq);
      throw error;
    }
  }

  private async landedAfterAll(subject: string, { streamSeq }: Position, write: Write): Promise<boolean> {
    for (const after of write.unsureAfter) {
      if (after < streamSeq && (await this.log.next(subject, after))?.commitId === write.commitId)
        return true;
    }
    return false;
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
    if (cached && cached.streamSeq >= entry.streamSeq) return cached;
    if (entry.defect) throw new UnreadableCommit(entry, entry.defect);
    try {
      return this.remember(entry.subject, foldIn(this.fold, folded, entry));
    } catch (error) {
      throw new UnreadableCommit(entry, `cannot be applied (${String(error)})`, error);
    }
  }

  private remember(subject: string, folded: Folded<S>): Folded<S> {
    this.cache.set(subject, folded);
    return folded;
  }
}

const keyReused: Outcome = {
  refusal: {
    code: 'idempotency_key_reused',
    detail: 'This Idempotency-Key was already used with a different body. Use a new key for a new request.',
  },
};
