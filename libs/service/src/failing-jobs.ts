import { randomUUID } from 'node:crypto';
import { Logger } from '@nestjs/common';
import { LRUCache } from 'lru-cache';
import { eventsAt, type ProjectEvent, wholeProject } from '#domain';
import { LogUnavailable, projectIdOf, StaleAnswer, type Ticket, UnreadableCommit, type Verdict } from '#log';
import { causesIn } from './causes.js';
import type { Projects } from './projects.js';
import type { Runtime } from './runtime.js';

const quickPausesMs = [500, 2_000];
const longPauseMinutes = 5;

/**
 * What becomes of a job that throws. The log still owes it, so it is never dropped: after three tries people
 * are told, and it is tried only now and then, which is how it gets done once the cause is mended.
 */
export class FailingJobs {
  private readonly failures = new LRUCache<string, number>({ max: 10_000 });
  private readonly logger: Logger;

  constructor(
    private readonly service: string,
    private readonly runtime: Runtime,
    private readonly projects: Projects,
  ) {
    this.logger = new Logger(service);
  }

  async verdictOn(ticket: Ticket, error: unknown, correlationId?: string): Promise<Verdict> {
    const { subject, jobId } = ticket;
    if (error instanceof StaleAnswer) return this.aheadOfTheLog(ticket);
    if (error instanceof LogUnavailable) {
      this.logger.warn(`Job ${jobId} of ${subject} waits: ${error.message}.`, { correlationId });
      return { afterMs: 1_000 };
    }
    const earlier = this.count(jobId);
    this.runtime.metrics.failures.inc({ service: this.service, of: 'job' });

    const afterMs = quickPausesMs[earlier] ?? longPauseMinutes * 60_000;
    this.logger.error(
      `Job ${jobId} of ${subject} failed, and will be tried again in ${afterMs / 1000} s: ${String(error)}`,
      { correlationId, stack: (error as Error | undefined)?.stack },
    );
    if (earlier >= quickPausesMs.length && !(error instanceof UnreadableCommit)) {
      await this.tellPeople(ticket, error, correlationId).catch((failure: unknown) =>
        this.logger.warn(`The failure of job ${jobId} could not be recorded: ${String(failure)}`),
      );
    }
    return { afterMs };
  }

  /** If it goes on for longer than an election, it is the ticket that is wrong. */
  private aheadOfTheLog({ subject, jobId, streamSeq }: Ticket): Verdict {
    const times = this.count(`ahead-${jobId}`);
    if (times < 30) return { afterMs: 500 };
    this.logger.error(
      `The ticket of job ${jobId} names commit ${streamSeq}, which ${subject} does not have.`,
    );
    return { afterMs: longPauseMinutes * 60_000 };
  }

  /** Returns how often it had happened before. */
  private count(key: string): number {
    const earlier = this.failures.get(key) ?? 0;
    this.failures.set(key, earlier + 1);
    return earlier;
  }

  private async tellPeople(
    { subject, jobId }: Ticket,
    error: unknown,
    correlationId?: string,
  ): Promise<void> {
    if (projectIdOf(subject) === undefined) return;
    const key = { id: `failed-${this.service}-${jobId}`, digest: '' };
    const { store } = this.projects;
    if ((await store.read(subject)).receipts.some(({ id }) => id === key.id)) return;

    const system = { actor: { kind: 'system', id: this.service }, newId: randomUUID } as const;
    const event = eventsAt(system, await this.placeOf(subject, jobId))('agent.error', {
      origin: 'code',
      reason: 'job_failed',
      message:
        `${this.service} keeps failing at its work here (${String(error)}). It tries again every ` +
        `${longPauseMinutes} minutes, and nothing is lost. Please report it with the service's log.`,
    });
    await store.transact(subject, () => ({ events: [event] }), key, correlationId);
  }

  /** The session in which the job came to be owed, which is where someone is waiting for it. */
  private async placeOf(subject: string, jobId: string) {
    for await (const { events } of this.runtime.log.entriesOf<ProjectEvent>(subject)) {
      const cause = events.find((event) => causesIn(event).some((id) => jobId.endsWith(id)));
      if (cause) return cause;
    }
    return wholeProject;
  }
}
