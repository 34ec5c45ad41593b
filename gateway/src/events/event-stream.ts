import { once } from 'node:events';
import type { ServerResponse } from 'node:http';
import type { AgentDelta, ProjectEvent } from '#domain';

/** Past this, a reader is too slow for live events, and catches up from the log at its own pace. */
const mostBufferedBytes = 1024 * 1024;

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
    this.response.destroy();
  }

  catchUp(): void {
    this.isBehind = true;
    if (!this.isCatchingUp) this.replay().catch(() => this.close());
  }

  private async replay(): Promise<void> {
    const { signal } = this.closed;
    this.isCatchingUp = true;
    while (this.isBehind) {
      this.isBehind = false;
      for await (const event of this.history(this.cursor)) {
        signal.throwIfAborted();
        if (this.response.writableNeedDrain) await once(this.response, 'drain', { signal });
        this.send(event);
      }
    }
    this.isCatchingUp = false;
  }

  private isKeepingUp(): boolean {
    return !this.isCatchingUp && this.response.writableLength < mostBufferedBytes;
  }

  private send(event: ProjectEvent): void {
    this.cursor = event.seq;
    if (event.type === this.omittedType) return;
    this.response.write(`id: ${event.seq}\ndata: ${JSON.stringify(event)}\n\n`);
  }
}
