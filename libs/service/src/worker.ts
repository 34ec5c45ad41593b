import { Inject, Injectable, Logger, Optional } from '@nestjs/common';
import type { ProjectEvent } from '#domain';
import { type Entry, siteIdOf, type Store, type Ticket, type Verdict, WorkQueue } from '#log';
import {
  Duty,
  type Job,
  SERVICE,
  type ServiceDefinition,
  type ServiceSiteState,
  type ServiceState,
} from './definition.js';
import { Projects } from './projects.js';
import { Runtime } from './runtime.js';
import { Sites } from './sites.js';

/** Puts what the service owes on its work queue, and does what the queue hands to this replica. */
@Injectable()
export class Worker {
  private readonly queue: WorkQueue;
  /** The jobs running here, by subject and then by id. */
  private readonly running = new Map<string, Map<string, AbortController>>();
  private readonly stopping = new AbortController();
  private readonly logger: Logger;
  private starting?: Promise<void>;

  constructor(
    @Inject(SERVICE) { name }: ServiceDefinition,
    { bus }: Runtime,
    private readonly projects: Projects,
    private readonly sites: Sites,
    @Optional() @Inject(Duty) private readonly duty?: Duty,
  ) {
    this.queue = new WorkQueue(bus, name);
    this.logger = new Logger(name);
  }

  async prepare(): Promise<void> {
    if (this.duty) await this.queue.create();
  }

  start(): void {
    const { duty, queue } = this;
    if (!duty) return;
    const { signal } = this.stopping;
    // A copy that stands by has started all the same.
    this.starting = Promise.resolve(duty.takeOver?.(signal))
      .then(() => (signal.aborted ? undefined : queue.consume((ticket) => this.handle(ticket))))
      .catch((error: unknown) => this.logger.error(error));
  }

  storeOf(subject: string): Store<unknown, unknown> {
    return (siteIdOf(subject) === undefined ? this.projects.store : this.sites.store) as Store<
      unknown,
      unknown
    >;
  }

  concerns({ subject, events }: Entry): boolean {
    if (siteIdOf(subject) !== undefined) return this.duty?.owedToSite !== undefined;
    return (events as ProjectEvent[]).some((event) => this.duty?.concerns(event));
  }

  async enqueueOwed(subject: string, state: unknown): Promise<void> {
    await Promise.all(this.owed(subject, state).map(({ id }) => this.queue.put({ subject, jobId: id })));
  }

  /** This is how Stop, on whichever replica it was handled, reaches a model call in flight. */
  abortSettled(subject: string, state: unknown): void {
    const running = this.running.get(subject);
    if (!running) return;
    const owed = new Set(this.owed(subject, state).map(({ id }) => id));
    for (const [id, job] of running) if (!owed.has(id)) job.abort();
  }

  async stop(): Promise<void> {
    this.stopping.abort();
    await this.starting;
    const settled = this.queue.stop();
    for (const jobs of this.running.values()) for (const job of jobs.values()) job.abort();
    await settled;
  }

  private owed(subject: string, state: unknown): Job[] {
    const isSite = siteIdOf(subject) !== undefined;
    return (
      (isSite
        ? this.duty?.owedToSite?.(state as ServiceSiteState)
        : this.duty?.owed(state as ServiceState)) ?? []
    );
  }

  private async handle(ticket: Ticket): Promise<Verdict> {
    const { subject, jobId } = ticket;
    const store = this.storeOf(subject);
    const jobIn = ({ state }: { state: unknown }) => this.owed(subject, state).find(({ id }) => id === jobId);
    try {
      const job = jobIn(await store.read(subject));
      if (!job) return 'done';
      if (this.running.get(subject)?.has(jobId)) return 'leave';
      if (!this.stopping.signal.aborted) await this.track(ticket, job);

      // A worker that was overtaken must not remove the ticket: the one that overtook it may yet die.
      if (!jobIn(await store.including({ subject, streamSeq: 0 }))) return 'done';
      return this.stopping.signal.aborted ? 'again' : 'leave';
    } catch (error) {
      this.logger.error(`Job ${jobId} of ${subject} failed, and will be tried again: ${String(error)}`);
      return 'leave';
    }
  }

  private async track({ subject, jobId }: Ticket, job: Job): Promise<void> {
    const abort = new AbortController();
    const jobs = this.running.get(subject) ?? new Map<string, AbortController>();
    this.running.set(subject, jobs.set(jobId, abort));
    try {
      await job.run(abort.signal);
    } finally {
      jobs.delete(jobId);
      if (jobs.size === 0) this.running.delete(subject);
    }
  }
}
