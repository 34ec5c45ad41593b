import { setTimeout as sleep } from 'node:timers/promises';
import {
  type ConsumerMessages,
  DeliverPolicy,
  DiscardPolicy,
  JetStreamApiError,
  type MsgRequest,
  StorageType,
} from '@nats-io/jetstream';
import { LRUCache } from 'lru-cache';
import { type Bus, streamNames } from './bus.js';
import { type Commit, type Entry, entryOf, type Position } from './commit.js';
import { ensureStream, hasCode, LogUnavailable, orUnavailable } from './streams.js';

const stream = streamNames.log;
const conflictCodes = [10071, 10164];
const appendAttempts = 4;
const appendTimeoutMs = 2_500;
const recentBytes = 12 * 1024 * 1024;

/** An append of this process, once it is settled. */
export interface Append {
  subject: string;
  commit: Commit;
  outcome: 'landed' | 'conflict' | 'failed';
  ms: number;
}

/** The one stream of commits, by subject. */
export class EventLog {
  onAppend?: (append: Append) => void;

  /** The latest commits by stream sequence, so that a process decodes each one once, for all its services. */
  private readonly recent = new LRUCache<number, Entry>({
    maxSize: recentBytes,
    sizeCalculation: ({ bytes }) => bytes + 1,
  });

  private constructor(private readonly bus: Bus) {}

  static async open(bus: Bus): Promise<EventLog> {
    await ensureStream(bus, {
      name: stream,
      subjects: ['log.>'],
      storage: StorageType.File,
      discard: DiscardPolicy.New,
      deny_delete: true,
      deny_purge: true,
    });
    return new EventLog(bus);
  }

  /** Appends only if the subject's last commit is still at `after`. Undefined means that another came first. */
  async append<E>(subject: string, after: number, commit: Commit): Promise<Entry<E> | undefined> {
    const began = performance.now();
    let outcome: Append['outcome'] = 'failed';
    try {
      const entry = await this.publish<E>(subject, after, commit);
      outcome = entry ? 'landed' : 'conflict';
      return entry;
    } finally {
      this.onAppend?.({ subject, commit, outcome, ms: performance.now() - began });
    }
  }

  private async publish<E>(subject: string, after: number, commit: Commit): Promise<Entry<E> | undefined> {
    const text = JSON.stringify(commit);
    const options = { expect: { lastSubjectSequence: after }, timeout: appendTimeoutMs };
    for (let attempt = 1; ; attempt++) {
      try {
        const { seq } = await this.bus.jetStream.publish(subject, text, options);
        return this.decoded(subject, seq, text);
      } catch (error) {
        const isConflict = hasCode(error, ...conflictCodes);
        if (isConflict && attempt === 1) return undefined;
        // After a lost acknowledgement, the commit in the way may be this very one.
        const inTheWay = isConflict ? await this.next<E>(subject, after) : undefined;
        if (inTheWay) return inTheWay.commitId === commit.id ? inTheWay : undefined;

        const wasRefused = !isConflict && error instanceof JetStreamApiError;
        if (wasRefused || attempt === appendAttempts) throw new LogUnavailable(error);
        await sleep(100 * attempt);
      }
    }
  }

  /** The subject's first commit after a stream sequence. It is answered by the leader, not by a copy that lags. */
  next<E>(subject: string, after: number): Promise<Entry<E> | undefined> {
    return this.get({ seq: after + 1, next_by_subj: subject } as MsgRequest);
  }

  at<E>(streamSeq: number): Promise<Entry<E> | undefined> {
    return this.get({ seq: streamSeq });
  }

  async *entriesOf<E>(subject: string, after = 0): AsyncGenerator<Entry<E>> {
    for (
      let entry = await this.next<E>(subject, after);
      entry;
      entry = await this.next<E>(subject, entry.streamSeq)
    ) {
      yield entry;
    }
  }

  /** Whether a position that a projection saved belongs to this log. */
  async holds({ streamSeq, commitId }: Position): Promise<boolean> {
    return streamSeq === 0 || (await this.at(streamSeq))?.commitId === commitId;
  }

  async lastStreamSeq(): Promise<number> {
    return (await orUnavailable(this.bus.manager.streams.info(stream))).state.last_seq;
  }

  /** The commits after a stream sequence, up to one that is known to exist, or as many as the bounds allow. */
  async between(
    after: number,
    upTo: number,
    most: { commits: number; bytes: number },
    signal: AbortSignal,
  ): Promise<Entry[]> {
    const entries: Entry[] = [];
    let bytes = 0;
    const isLast = (entry: Entry) => {
      bytes += entry.bytes;
      return entries.push(entry) >= most.commits || bytes >= most.bytes || entry.streamSeq >= upTo;
    };
    for (let entry; (entry = this.recent.peek(after + entries.length + 1));)
      if (isLast(entry)) return entries;
    for await (const entry of this.follow(after + entries.length, signal)) if (isLast(entry)) break;
    return entries;
  }

  /** Every commit after a stream sequence, in order and across reconnections, until the signal. */
  async *follow<E>(after: number, signal: AbortSignal): AsyncGenerator<Entry<E>> {
    while (!signal.aborted && !this.bus.connection.isClosed()) {
      for await (const entry of this.followOneConsumer<E>(after, signal)) {
        after = entry.streamSeq;
        yield entry;
      }
    }
  }

  private async *followOneConsumer<E>(after: number, signal: AbortSignal): AsyncGenerator<Entry<E>> {
    const consumer = await this.bus.jetStream.consumers.get(stream, {
      deliver_policy: DeliverPolicy.StartSequence,
      opt_start_seq: after + 1,
      inactive_threshold: 30_000,
    });
    const messages = await consumer.consume({ max_messages: 200, expires: 10_000, idle_heartbeat: 1_000 });
    void stopWhenSilent(messages);
    const stop = () => messages.stop();
    signal.addEventListener('abort', stop);
    try {
      if (signal.aborted) return;
      for await (const message of messages)
        yield this.decoded(message.subject, message.seq, message.string());
    } finally {
      signal.removeEventListener('abort', stop);
      stop();
    }
  }

  private decoded<E>(subject: string, streamSeq: number, text: string): Entry<E> {
    const known = this.recent.peek(streamSeq);
    // The id tells it from the commit that another log has in that place.
    if (known?.subject === subject && text.includes(known.commitId)) return known as Entry<E>;
    const entry = entryOf<E>(subject, streamSeq, text);
    this.recent.set(streamSeq, entry);
    return entry;
  }

  private async get<E>(request: MsgRequest): Promise<Entry<E> | undefined> {
    const message = await orUnavailable(this.bus.manager.streams.getMessage(stream, request));
    return message ? entryOf(message.subject, message.seq, message.string()) : undefined;
  }
}

/** The consumer lives on one node of a cluster, and the client would wait for that node to come back. */
async function stopWhenSilent(messages: ConsumerMessages): Promise<void> {
  for await (const { type } of messages.status()) if (type === 'heartbeats_missed') messages.stop();
}
