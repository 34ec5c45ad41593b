import { EventEmitter, once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { Logger } from '@nestjs/common';
import type { EntityManager } from 'typeorm';
import { type Entry, type EventLog, type Position, start } from '#log';
import type { Schema } from './schema.js';

const batch = { commits: 1_000, bytes: 16 * 1024 * 1024, waitMs: 500 };

/** Does what must precede saving the position, then returns the writes to make with it. */
export type Project = (entries: Entry[]) => Promise<(rows: EntityManager) => Promise<void>>;

/** Postgres's codes for damaged data, a missing file, and a missing schema, table or column. */
const meansDamage = (error: unknown) =>
  /^(XX...|58P01|3F000|42P01|42703)$/.test((error as { code?: string }).code ?? '');

/** Follows the log into one schema, in batches and off the turn's path. After any failure it starts again. */
export class Projector {
  private position: Position = start;
  private isFollowing = false;
  private running?: Promise<void>;
  private readonly stopping = new AbortController();
  /** `hurry` when someone waits for the rows; `saved` after each batch. */
  private readonly signals = new EventEmitter().setMaxListeners(0);
  private readonly logger: Logger;

  constructor(
    service: string,
    private readonly log: EventLog,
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
      const saved = once(this.signals, 'saved', { signal });
      this.signals.emit('hurry');
      await saved.catch(() => undefined);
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
    const ended = new AbortController();
    const end = () => ended.abort();
    let entries: Entry[] = [];
    let bytes = 0;
    let timer: NodeJS.Timeout | undefined;
    let saving = Promise.resolve();

    // Each save takes whatever has gathered by the time that the one before it is done.
    const flush = () => {
      clearTimeout(timer);
      timer = undefined;
      saving = saving.then(() => {
        const gathered = entries;
        [entries, bytes] = [[], 0];
        return this.save(gathered);
      });
      saving.catch(end);
    };

    this.signals.on('hurry', flush);
    this.stopping.signal.addEventListener('abort', end);
    try {
      if (this.stopping.signal.aborted) return;
      for await (const entry of this.log.follow(this.position.streamSeq, ended.signal)) {
        entries.push(entry);
        bytes += entry.bytes;
        timer ??= setTimeout(flush, this.signals.listenerCount('saved') > 0 ? 0 : batch.waitMs);
        if (entries.length < batch.commits && bytes < batch.bytes) continue;
        flush();
        await saving;
      }
    } finally {
      this.signals.off('hurry', flush);
      this.stopping.signal.removeEventListener('abort', end);
      flush();
      await saving;
    }
  }

  private async save(entries: Entry[]): Promise<void> {
    const last = entries.at(-1);
    if (!last) return;
    await this.schema.advance(this.position, last, await this.project(entries));
    this.position = { streamSeq: last.streamSeq, commitId: last.commitId };
    this.signals.emit('saved');
  }
}
