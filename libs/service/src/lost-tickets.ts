import { setTimeout as sleep } from 'node:timers/promises';
import { Logger } from '@nestjs/common';
import type { Ticket, WorkQueue } from '#log';
import { promptly, type Schema } from '#projection';
import { OwedRow } from './owed-rows.js';

const sweepEveryMs = 3_000;

/**
 * Puts back the tickets that the queue lacks for work that is still owed. An acknowledgement does not prove
 * that one was stored: a NATS 2.10 leader that has just been deposed calls a second replica's ticket a
 * duplicate of the first one's, and then drops both. An operator may also empty the queue.
 */
export class LostTickets {
  private readonly logger: Logger;
  private lackedBefore = new Set<string>();

  constructor(
    service: string,
    private readonly schema: Schema,
    private readonly queue: WorkQueue,
    /** By the log as it is now. */
    private readonly ticketsOwedTo: (row: OwedRow) => Promise<Ticket[]>,
  ) {
    this.logger = new Logger(service);
  }

  async sweepUntil(signal: AbortSignal): Promise<void> {
    while (await sleep(sweepEveryMs, true, { signal }).catch(() => false)) {
      await this.sweep(signal).catch((error: unknown) =>
        this.logger.warn(`Looking for lost tickets failed, and will be tried again: ${String(error)}`),
      );
    }
  }

  /**
   * A second ticket would have a running turn's model calls made twice. So one must be missing in two sweeps,
   * which a deposed leader does not both answer, and the log is asked last, in case the job has just ended.
   */
  private async sweep(signal: AbortSignal): Promise<void> {
    const rows = await promptly(this.schema.rows.find(OwedRow, { order: { streamSeq: 'ASC' } }));
    const lacked = await this.queue.lacks(
      rows.flatMap(({ jobIds }) => jobIds),
      signal,
    );
    const missing = new Set([...lacked].filter((id) => this.lackedBefore.has(id)));
    this.lackedBefore = lacked;
    for (const row of rows) {
      if (signal.aborted || !row.jobIds.some((id) => missing.has(id))) continue;
      await this.restore(row, missing).catch((error: unknown) =>
        this.logger.warn(`The tickets of ${row.subject} cannot be put back yet: ${String(error)}`),
      );
    }
  }

  private async restore(row: OwedRow, missing: Set<string>): Promise<void> {
    const { subject, streamSeq, jobIds } = row;
    const owed = (await this.ticketsOwedTo(row)).filter(({ jobId }) => jobIds.includes(jobId));
    // A replica that has not loaded a project does not notice every commit that ends a job there.
    if (owed.length === 0) await promptly(this.schema.rows.delete(OwedRow, { subject, streamSeq }));
    for (const ticket of owed) {
      if (missing.has(ticket.jobId) && (await this.queue.putBack(ticket)))
        this.logger.warn(
          `The work queue had lost the ticket of job ${ticket.jobId} of ${subject}. It is back.`,
        );
    }
  }
}
