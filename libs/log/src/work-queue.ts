import {
  AckPolicy,
  type ConsumerMessages,
  type JsMsg,
  RetentionPolicy,
  StorageType,
} from '@nats-io/jetstream';
import { nanos } from '@nats-io/transport-node';
import { LRUCache } from 'lru-cache';
import type { Bus } from './bus.js';
import { ensureStream, orUnavailable } from './streams.js';

const stream = 'MUTIRAO_WORK';
const ackWaitMs = 5_000;
const renewEveryMs = 1_500;

/** Only a pointer: whether the work is still owed, and what it is, the log says. */
export interface Ticket {
  subject: string;
  jobId: string;
}

/** `done` removes the ticket; `again` returns it at once; `leave` lets it come back when nobody renews it. */
export type Verdict = 'done' | 'again' | 'leave';

export class WorkQueue {
  private readonly queued = new LRUCache<string, Promise<unknown>>({ max: 20_000 });
  private readonly inHand = new Set<Promise<void>>();
  private messages?: ConsumerMessages;

  constructor(
    private readonly bus: Bus,
    private readonly service: string,
  ) {}

  async create(): Promise<void> {
    const { bus, service } = this;
    await ensureStream(bus, {
      name: stream,
      subjects: ['work.>'],
      storage: StorageType.File,
      retention: RetentionPolicy.Workqueue,
      duplicate_window: nanos(10 * 60_000),
    });
    await bus.manager.consumers.add(stream, {
      durable_name: service,
      filter_subject: `work.${service}`,
      ack_policy: AckPolicy.Explicit,
      ack_wait: nanos(ackWaitMs),
      max_ack_pending: -1,
    });
  }

  async consume(handle: (ticket: Ticket) => Promise<Verdict>): Promise<void> {
    const consumer = await this.bus.jetStream.consumers.get(stream, this.service);
    this.messages = await consumer.consume({
      expires: 10_000,
      idle_heartbeat: 2_000,
      callback: (message) => {
        const handling = this.hold(message, handle).finally(() => this.inHand.delete(handling));
        this.inHand.add(handling);
      },
    });
  }

  /** Safe to repeat, from any replica. Resolves once the ticket is on disk. */
  async put(ticket: Ticket): Promise<void> {
    const msgID = `${this.service}.${ticket.jobId}`;
    const stored =
      this.queued.get(msgID) ??
      orUnavailable(this.bus.jetStream.publish(`work.${this.service}`, JSON.stringify(ticket), { msgID }));
    this.queued.set(msgID, stored);
    try {
      await stored;
    } catch (error) {
      this.queued.delete(msgID);
      throw error;
    }
  }

  /** Takes no more tickets, and resolves once those in hand are settled. */
  async stop(): Promise<void> {
    await this.messages?.close();
    await Promise.all(this.inHand);
  }

  private async hold(message: JsMsg, handle: (ticket: Ticket) => Promise<Verdict>): Promise<void> {
    const renewing = setInterval(() => message.working(), renewEveryMs);
    try {
      const verdict = await handle(message.json<Ticket>());
      if (verdict === 'done') message.ack();
      if (verdict === 'again') message.nak();
    } finally {
      clearInterval(renewing);
    }
  }
}
