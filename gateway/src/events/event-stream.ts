import { once } from 'node:events';
import type { ServerResponse } from 'node:http';
import { Logger } from '@nestjs/common';
import type { AgentDelta, ProjectEvent } from '#domain';

/** Past this, a reader is too slow for live events, and catches up from the log at its own pace. */
const mostBufferedBytes = 1024 * 1024;
/** A reader that takes nothing for this long has its stream ended, and as long again to learn why. */
const longestStallMs = 30_000;

/** One reader's stream of a project: every event after its cursor, once and in order. */
export class EventStream {
  private isCatchingUp = false;
  private isBehind = false;
  private readonly closed = new AbortController();

  constructor(
    private readonly response: ServerResponse,
    private cursor: number,
    private readonly history: (after: number) => AsyncIterable<ProjectEvent>,
    private readonly omittedType?: string,
    private readonly stallMs = longestStallMs,
  ) {
    response.on('close', () => this.closed.abort());
  }

  live(events: ProjectEvent[]): void {
    for (const event of events) {
      if (event.seq <= this.cursor) continue;
      if (!this.isKeepingUp() || event.seq !== this.cursor + 1) return this.catchUp();
      this.send(event);
    }
  }

  /** Deltas are dropped when the reader lags; the recorded reply makes up for them. */
  delta({ projectId, sessionId, ...payload }: AgentDelta): void {
    if (!this.isKeepingUp()) return;
    const data = JSON.stringify({ type: 'agent.delta', projectId, sessionId, payload });
    this.response.write(`event: agent.delta\ndata: ${data}\n\n`);
  }

  heartbeat(): void {
    if (this.isKeepingUp()) this.response.write(':\n\n');
  }

  /** The reader reconnects by itself, from the last event that it got. */
  close(): void {
    this.closed.abort();
    if (this.response.writableLength > 0) this.response.destroy();
    else this.response.end();
  }

  catchUp(): void {
    this.isBehind = true;
    if (this.isCatchingUp) return;
    this.replay().catch(() => this.closed.signal.aborted || this.close());
  }

  private async replay(): Promise<void> {
    const { signal } = this.closed;
    this.isCatchingUp = true;
    while (this.isBehind) {
      this.isBehind = false;
      for await (const event of this.history(this.cursor)) {
        signal.throwIfAborted();
        if (this.response.writableNeedDrain) await this.untilDrained(event.projectId);
        this.send(event);
      }
    }
    this.isCatchingUp = false;
  }

  private async untilDrained(projectId: string): Promise<void> {
    const stalled = setTimeout(() => this.dismiss(projectId), this.stallMs);
    await once(this.response, 'drain', { signal: this.closed.signal }).finally(() => clearTimeout(stalled));
  }

  private dismiss(projectId: string): void {
    const detail = `Nothing was read for ${this.stallMs / 1000} s. Reconnect with Last-Event-ID; no event is lost.`;
    new Logger('gateway').warn(`A stream of project ${projectId} was ended. ${detail}`);
    this.closed.abort();
    this.response.end(
      `event: stream.ended\ndata: ${JSON.stringify({ code: 'reader_too_slow', detail })}\n\n`,
    );
    setTimeout(() => this.response.writableFinished || this.response.destroy(), this.stallMs).unref();
  }

  private isKeepingUp(): boolean {
    return (
      !this.closed.signal.aborted && !this.isCatchingUp && this.response.writableLength < mostBufferedBytes
    );
  }

  private send(event: ProjectEvent): void {
    this.cursor = event.seq;
    if (event.type === this.omittedType) return;
    this.response.write(`id: ${event.seq}\ndata: ${JSON.stringify(event)}\n\n`);
  }
}
