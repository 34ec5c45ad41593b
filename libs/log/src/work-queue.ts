import { setTimeout as sleep } from 'node:timers/promises';
import {
  AckPolicy,
  type Consumer,
  type ConsumerMessages,
  JetStreamApiCodes,
  type JsMsg,
  type MsgRequest,
  type PubAck,
  RetentionPolicy,
  StorageType,
} from '@nats-io/jetstream';
import { nanos } from '@nats-io/transport-node';
import { Logger } from '@nestjs/common';
import { LRUCache } from 'lru-cache';
import { z } from 'zod';
import { type Bus, streamNames } from './bus.js';
import { ensureStream, hasCode, orUnavailable } from './streams.js';

const stream = streamNames.work;
const ackWaitMs = 5_000;
const renewEveryMs = 1_500;
/** Short, so that a replica that hangs soon stops being given tickets. */
const pullMs = 2_000;
/** Longer than a turn waits and runs, so that a replica that starts meanwhile adds no second ticket. */
const rememberIdsMs = 2 * 60 * 60_000;
const putBackOncePerMs = 30_000;

/** Only a pointer: whether the work is still owed, and what it is, the log says. */
const ticketSchema = z.object({
  subject: z.string().regex(/^log\.[\w.-]+$/),
  jobId: z.string(),
  /** The work was owed as of this commit, so an older state says nothing about it. */
  streamSeq: z.int(),
});
export type Ticket = z.infer<typeof ticketSchema>;

/** `done` removes the ticket, `again` returns it at once, and `afterMs` returns it for later. */
export type Verdict = 'done' | 'again' | { afterMs: number };

type Handle = (ticket: Ticket, isFirstTry: boolean) => Promise<Verdict>;

export class WorkQueue {
  private readonly queued = new LRUCache<string, Promise<unknown>>({ max: 20_000 });
  private readonly inHand = new Set<Promise<void>>();
  private readonly logger: Logger;
  private readonly subject: string;
  private messages?: ConsumerMessages;
  private wake?: () => void;

  constructor(
    private readonly bus: Bus,
    private readonly service: string,
  ) {
    this.logger = new Logger(service);
    this.subject = `work.${service}`;
  }

  async create(): Promise<void> {
    const { bus, service } = this;
    await ensureStream(bus, {
      name: stream,
      subjects: ['work.>'],
      storage: StorageType.File,
      retention: RetentionPolicy.Workqueue,
      duplicate_window: nanos(rememberIdsMs),
    });
    await bus.manager.consumers.add(stream, {
      durable_name: service,
      filter_subject: this.subject,
      ack_policy: AckPolicy.Explicit,
      ack_wait: nanos(ackWaitMs),
      max_ack_pending: -1,
    });
  }

  /**
   * Asks for no more tickets than it has room for, so the rest stay on the queue, for other replicas and
   * for the autoscaler. After the signal it takes none, and resolves once those in hand are settled.
   */
  async consume(handle: Handle, capacity: number, signal: AbortSignal): Promise<void> {
    signal.addEventListener('abort', () => {
      this.messages?.stop();
      this.wake?.();
    });
    let consumer: Consumer | undefined;
    for (let failures = 0; !signal.aborted;) {
      const room = capacity - this.inHand.size;
      if (room <= 0) {
        await new Promise<void>((resolve) => (this.wake = resolve));
        continue;
      }
      try {
        consumer ??= await this.open();
        await this.pull(consumer, room, handle, signal);
        failures = 0;
      } catch (error) {
        consumer = undefined;
        // One pull fails whenever a leader changes, or the server is slow for a moment.
        if (++failures === 3)
          this.logger.warn(`Its work queue is away, and will be tried again: ${String(error)}`);
        await sleep(250);
      }
    }
    await Promise.all(this.inHand);
  }

  /** Safe to repeat, from any replica. */
  async put(ticket: Ticket): Promise<void> {
    const { jobId } = ticket;
    const sent = this.queued.get(jobId) ?? this.publish(ticket, jobId);
    this.queued.set(jobId, sent);
    try {
      await sent;
    } catch (error) {
      this.queued.delete(jobId);
      throw error;
    }
  }

  /** The server may remember a lost ticket's id, so this takes another, which replicas agree on for a while. */
  async putBack(ticket: Ticket): Promise<boolean> {
    const period = Math.floor(Date.now() / putBackOncePerMs);
    return !(await this.publish(ticket, `${ticket.jobId}.${period}`)).duplicate;
  }

  /** Those of these jobs that have no ticket, whether waiting or in a worker's hand. */
  async lacks(jobIds: string[], signal: AbortSignal): Promise<Set<string>> {
    const unseen = new Set(jobIds);
    if (unseen.size === 0) return unseen;
    for (let after = await this.settledUpTo(); unseen.size > 0 && !signal.aborted;) {
      const next = { seq: after + 1, next_by_subj: this.subject } as MsgRequest;
      const message = await orUnavailable(this.bus.manager.streams.getMessage(stream, next));
      if (!message) break;
      unseen.delete(ticketIn(message)?.jobId ?? '');
      after = message.seq;
    }
    return unseen;
  }

  /** In an election a NATS 2.10 consumer can skip a ticket, which then stays stored and is never delivered. */
  private async settledUpTo(): Promise<number> {
    const consumer = await orUnavailable(this.bus.manager.consumers.info(stream, this.service));
    return (consumer.num_ack_pending === 0 ? consumer.delivered : consumer.ack_floor).stream_seq;
  }

  private publish(ticket: Ticket, id: string): Promise<PubAck> {
    const msgID = `${this.service}.${id}`;
    return orUnavailable(this.bus.jetStream.publish(this.subject, JSON.stringify(ticket), { msgID }));
  }

  /** The queue is disposable, so one that was deleted is made again. */
  private open(): Promise<Consumer> {
    const get = () => this.bus.jetStream.consumers.get(stream, this.service);
    return get().catch((error: unknown) => {
      if (!hasCode(error, JetStreamApiCodes.StreamNotFound, JetStreamApiCodes.ConsumerNotFound)) throw error;
      return this.create().then(get);
    });
  }

  private async pull(consumer: Consumer, room: number, handle: Handle, signal: AbortSignal): Promise<void> {
    this.messages = await consumer.fetch({ max_messages: room, expires: pullMs });
    if (signal.aborted) this.messages.stop();
    for await (const message of this.messages) {
      const handling = this.hold(message, handle)
        .catch((error: unknown) => this.logger.error(error))
        .finally(() => {
          this.inHand.delete(handling);
          this.wake?.();
        });
      this.inHand.add(handling);
    }
  }

  private async hold(message: JsMsg, handle: Handle): Promise<void> {
    const ticket = ticketIn(message);
    if (!ticket) {
      this.logger.error(`Message ${message.seq} of ${stream} is not a ticket, and was dropped.`);
      message.ack();
      return;
    }
    const renewing = setInterval(() => this.bus.connection.isClosed() || message.working(), renewEveryMs);
    try {
      const verdict = await handle(ticket, !message.redelivered);
      if (verdict === 'done') message.ack();
      else message.nak(verdict === 'again' ? undefined : verdict.afterMs);
    } finally {
      clearInterval(renewing);
    }
  }
}

function ticketIn(message: Pick<JsMsg, 'json'>): Ticket | undefined {
  try {
    return ticketSchema.parse(message.json());
  } catch {
    return undefined;
  }
}
