import { EventEmitter, once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { Logger } from '@nestjs/common';
import type { EntityManager } from 'typeorm';
import { type Entry, type EventLog, type LiveFeed, type Position, start } from '#log';
import type { Schema } from './schema.js';

const batch = { commits: 1_000, bytes: 16 * 1024 * 1024, waitMs: 500, burst: 100, quietMs: 25 };

/** Does what must precede saving the position, then returns the writes to make with it. */
export type Project = (entries: Entry[]) => Promise<(rows: EntityManager) => Promise<void>>;

/** Postgres's codes for damaged data, a missing file, and a missing schema, table or column. */
const meansDamage = (error: unknown) =>
  /^(XX...|58P01|3F000|42P01|42703)$/.test((error as { code?: string }).code ?? '');

/** Follows the log into one schema, in batches and off the turn's path. After any failure it starts again. */
export class Projector {
  private position: Position = start;
  private isFollowing = false;
  private lastBatchSize = 0;
  private running?: Promise<void>;
  private readonly stopping = new AbortController();
  /** `tried` after each attempt to start; `saved` after each batch. */
  private readonly signals = new EventEmitter().setMaxListeners(0);
  private readonly logger: Logger;

  constructor(
    service: string,
    private readonly log: EventLog,
    private readonly feed: LiveFeed,
    private readonly schema: Schema,
    private readonly project: Project,
  ) {
    this.logger = new Logger(service);
  }

  /** Resolves once the schema is ready, or has failed to be for the first time. */
  async start(): Promise<void> {
    const tried = once(this.signals, 'tried');
    this.running = this.run();
    await tried;
  }

  get streamSeq(): number {
    return this.position.streamSeq;
  }

  hasReached(streamSeq: number): boolean {
    return this.isFollowing && this.position.streamSeq >= streamSeq;
  }

  /** Whether the rows came to hold this commit in the time given. */
  async reach(streamSeq: number, timeoutMs: number): Promise<boolean> {
    const signal = AbortSignal.timeout(timeoutMs);
    while (!this.hasReached(streamSeq) && !signal.aborted) {
      await once(this.signals, 'saved', { signal }).catch(() => undefined);
    }
    return this.hasReached(streamSeq);
  }

  async stop(): Promise<void> {
    this.stopping.abort();
    await this.running;
  }

  private async run(): Promise<void> {
    const { signal } = this.stopping;
    for (let isDamaged = false; !signal.aborted;) {
      try {
        this.position = await this.schema.prepare(this.log, isDamaged);
        isDamaged = false;
        this.isFollowing = true;
        this.signals.emit('tried');
        this.signals.emit('saved');
        await this.follow();
      } catch (error) {
        isDamaged = meansDamage(error);
        this.logger.warn(
          `Its projection failed, and will ${isDamaged ? 'be rebuilt' : 'go on'}: ${String(error)}`,
        );
      }
      this.isFollowing = false;
      this.signals.emit('tried');
      await sleep(1_000, undefined, { signal }).catch(() => undefined);
    }
  }

  private async follow(): Promise<void> {
    const { signal } = this.stopping;
    for (;;) {
      await this.batchIsDue();
      const { streamSeq: upTo } = this.feed;
      if (upTo <= this.position.streamSeq) {
        if (signal.aborted) return;
        continue;
      }
      // A last save on stopping takes only what is in memory, and spares the next start from reading it.
      const entries = await this.log.between(this.position.streamSeq, upTo, batch, signal);
      const last = entries.at(-1);
      if (last) {
        await this.schema.advance(this.position, last, await this.project(entries));
        this.position = { streamSeq: last.streamSeq, commitId: last.commitId };
        this.lastBatchSize = entries.length;
        this.signals.emit('saved');
      }
      if (signal.aborted) return;
      if (!last) throw new Error('The log cannot be read');
    }
  }

  /** Once a batch has gathered for long enough, a burst of commits has ended, or someone waits for the rows. */
  private async batchIsDue(): Promise<void> {
    const { signal } = this.stopping;
    const behind = () => this.feed.streamSeq - this.position.streamSeq;
    if (behind() <= 0) await this.feed.next(signal);
    for (let waitedMs = 0; waitedMs < batch.waitMs; waitedMs += batch.quietMs) {
      const before = behind();
      if (signal.aborted || before >= batch.commits || this.signals.listenerCount('saved') > 0) return;
      await sleep(batch.quietMs);
      if (behind() === before && before + this.lastBatchSize >= batch.burst) return;
    }
  }
}
