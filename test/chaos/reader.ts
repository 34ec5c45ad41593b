import { EventEmitter, once } from 'node:events';
import { get } from 'node:http';
import { setTimeout as sleep } from 'node:timers/promises';
import { ownerToken } from '../support/client.js';

/** No fault holds a project up for nearly this long, so it has stalled. */
const stalledAfterMs = 120_000;

/** Follows a project as a browser would: whenever its stream ends, it asks any gateway for the rest. */
export class Reader {
  /** As they came, with any gap or repeat. */
  readonly events: any[] = [];
  connections = 0;
  private readonly news = new EventEmitter();
  private readonly closed = new AbortController();

  constructor(private readonly url: () => string) {
    void this.follow();
  }

  /** Resolves with what `find` makes of the events, once that is something. */
  async until<T>(find: (events: any[]) => T): Promise<T> {
    const signal = AbortSignal.timeout(stalledAfterMs);
    while (!find(this.events)) await once(this.news, 'event', { signal });
    return find(this.events);
  }

  close(): void {
    this.closed.abort();
  }

  private async follow(): Promise<void> {
    while (!this.closed.signal.aborted) {
      await this.readOnce().catch(() => undefined);
      await sleep(200);
    }
  }

  private async readOnce(): Promise<void> {
    const headers = { Authorization: `Bearer ${ownerToken}`, 'Last-Event-ID': this.events.at(-1)?.seq ?? 0 };
    const request = get(this.url(), { headers, agent: false, signal: this.closed.signal });
    const [response] = await once(
      request.on('error', () => undefined),
      'response',
    );
    this.connections++;
    let unfinished = '';
    for await (const text of response.setEncoding('utf8')) {
      const messages = (unfinished + text).split('\n\n');
      unfinished = messages.pop();
      for (const message of messages) {
        const data = /^id: \d+\ndata: (.*)$/s.exec(message)?.[1];
        if (!data) continue;
        const { payload, ...event } = JSON.parse(data);
        this.events.push(event.type === 'transcript.appended' ? event : { ...event, payload });
      }
      this.news.emit('event');
    }
  }
}
