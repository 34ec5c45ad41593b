import { setTimeout as sleep } from 'node:timers/promises';
import { Logger } from '@nestjs/common';
import type { Entry } from './commit.js';
import type { EventLog } from './event-log.js';

/**
 * New commits as they land, in order and with no gap, read once for all the services of a process.
 * It needs no database.
 */
export class LiveFeed {
  private readonly listeners = new Set<(entry: Entry) => void>();
  private readonly stopping = new AbortController();
  private readonly logger = new Logger('log');
  private running?: Promise<void>;
  /** Of the last commit that this process has heard of. */
  streamSeq = 0;

  constructor(private readonly log: EventLog) {}

  async start(): Promise<void> {
    this.streamSeq = await this.log.lastStreamSeq();
    this.running = this.run();
  }

  listen(listener: (entry: Entry) => void): () => void {
    this.listeners.add(listener);
    return () => this.listeners.delete(listener);
  }

  /** Resolves when a further commit has come, or on the signal. */
  next(signal: AbortSignal): Promise<void> {
    return new Promise((resolve) => {
      const done = () => {
        this.listeners.delete(done);
        signal.removeEventListener('abort', done);
        resolve();
      };
      this.listeners.add(done);
      signal.addEventListener('abort', done);
      if (signal.aborted) done();
    });
  }

  async stop(): Promise<void> {
    this.stopping.abort();
    await this.running;
  }

  private async run(): Promise<void> {
    const { signal } = this.stopping;
    while (!signal.aborted) {
      try {
        for await (const entry of this.log.follow(this.streamSeq, signal)) {
          this.streamSeq = entry.streamSeq;
          for (const listener of this.listeners) this.tell(listener, entry);
        }
      } catch (error) {
        this.logger.warn(`Following the log failed, and will be tried again: ${String(error)}`);
      }
      await sleep(500, undefined, { signal }).catch(() => undefined);
    }
  }

  private tell(listener: (entry: Entry) => void, entry: Entry): void {
    try {
      listener(entry);
    } catch (error) {
      this.logger.error(error);
    }
  }
}
