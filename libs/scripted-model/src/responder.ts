import type { ServerResponse } from 'node:http';
import { setTimeout as sleep } from 'node:timers/promises';
import { statusFaults, type ApiError } from './api-error.js';
import { cutCall, newId, type ReplyMessage } from './message.js';
import type { Reply, StreamFault } from './script.js';
import { firstHalf, toStreamEvents } from './stream-events.js';

// fetch discards what it has buffered when a connection breaks, so the client gets a moment to read it.
const PAUSE_BEFORE_RESET_MS = 25;

const frame = (name: string, data: object): string => `event: ${name}\ndata: ${JSON.stringify(data)}\n\n`;

/** Writes one HTTP response: a whole message, a stream of events or an error. */
export class Responder {
  private readonly requestId = newId('req');
  private readonly disconnection = new AbortController();
  private resetByFault = false;

  constructor(
    private readonly response: ServerResponse,
    onHangUp: () => void,
  ) {
    response.setHeader('request-id', this.requestId);
    response.once('close', () => {
      if (response.writableEnded) return;
      if (!this.resetByFault) onHangUp();
      this.disconnection.abort();
    });
  }

  get signal(): AbortSignal {
    return this.disconnection.signal;
  }

  sendError(error: ApiError): void {
    if (this.response.headersSent) {
      this.response.end(frame('error', error.toBody(this.requestId)));
      return;
    }
    this.response.writeHead(error.status, { 'content-type': 'application/json', ...error.extras.headers });
    this.response.end(JSON.stringify(error.toBody(this.requestId)));
  }

  async sendWhole(message: ReplyMessage, fault: StreamFault | undefined): Promise<void> {
    // Only a stream can change its mind after a 200.
    if (fault === 'error_event') return this.strike(fault);
    const cut = cutCall(message);
    const content = message.content.map((block) =>
      block === cut ? { ...cut, input: firstFields(cut.input) } : block,
    );
    const json = JSON.stringify({ ...message, content });
    this.response.writeHead(200, { 'content-type': 'application/json' });
    await this.finish(fault ? json.slice(0, json.length / 2) : json, fault);
  }

  async sendStream(message: ReplyMessage, fault: StreamFault | undefined, pace: Reply): Promise<void> {
    const events = toStreamEvents(message, pace.deltas ?? 1);
    this.response.writeHead(200, {
      'content-type': 'text/event-stream; charset=utf-8',
      'cache-control': 'no-cache',
    });
    let unsent = '';
    for (const event of fault ? firstHalf(events) : events) {
      if (pace.deltaDelayMs && event.type === 'content_block_delta' && event.delta.type === 'text_delta') {
        this.response.write(unsent);
        unsent = '';
        await sleep(pace.deltaDelayMs, undefined, { signal: this.signal });
      }
      unsent += frame(event.type, event);
    }
    await this.finish(unsent, fault);
  }

  private async finish(rest: string, fault: StreamFault | undefined): Promise<void> {
    if (!fault) {
      this.response.end(rest);
      return;
    }
    this.response.write(rest);
    await this.strike(fault);
  }

  private async strike(fault: StreamFault): Promise<void> {
    switch (fault) {
      case 'error_event':
        this.sendError(statusFaults.overloaded);
        break;
      case 'early_end':
        this.response.end();
        break;
      case 'reset':
        await sleep(PAUSE_BEFORE_RESET_MS, undefined, { signal: this.signal });
        this.resetByFault = true;
        this.response.socket?.resetAndDestroy();
        break;
      case 'stall':
        break;
    }
  }
}

/** A whole message cannot hold broken JSON, so its cut call keeps only the fields written in time. */
function firstFields(input: unknown): object {
  const fields = Object.entries(input as object);
  return Object.fromEntries(fields.slice(0, Math.floor(fields.length / 2)));
}
