import { Inject, Injectable, Logger, Optional } from '@nestjs/common';
import { type ProjectEvent, roleOf } from '#domain';
import { type Entry, type Folded, siteIdOf, type Store, type Ticket, type Verdict, WorkQueue } from '#log';
import { Schema } from '#projection';
import { correlationIdOf } from './causes.js';
import {
  Duty,
  type Job,
  SERVICE,
  type ServiceDefinition,
  type ServiceSiteState,
  type ServiceState,
} from './definition.js';
import { FailingJobs } from './failing-jobs.js';
import { LostTickets } from './lost-tickets.js';
import { shareOf } from './model-slots.js';
import { Projects } from './projects.js';
import { RunningJob } from './running-job.js';
import { Runtime } from './runtime.js';
import { Sites } from './sites.js';

/** For services whose jobs are not, or not only, model calls. */
const usualCapacity = 64;
const soon: Verdict = { afterMs: 500 };
/** For a job that another worker is on, or that waits for something. */
const later: Verdict = { afterMs: 5_000 };

/** Puts what the service owes on its work queue, and does what the queue hands to this replica. */
@Injectable()
export class Worker {
  private readonly queue: WorkQueue;
  /** The jobs running here, by subject and then by id. */
  private readonly running = new Map<string, Map<string, RunningJob>>();
  private readonly stopping = new AbortController();
  private readonly logger: Logger;
  private readonly failing: FailingJobs;
  private readonly lost: LostTickets;
  private readonly capacity: number;
  private working?: Promise<unknown>;

  constructor(
    @Inject(SERVICE) { name }: ServiceDefinition,
    runtime: Runtime,
    schema: Schema,
    private readonly projects: Projects,
    private readonly sites: Sites,
    @Optional() @Inject(Duty) private readonly duty?: Duty,
  ) {
    this.queue = new WorkQueue(runtime.bus, name);
    this.logger = new Logger(name);
    this.failing = new FailingJobs(name, runtime, projects);
    this.lost = new LostTickets(name, schema, this.queue, async ({ subject, streamSeq }) =>
      this.ticketsOwed(subject, await this.storeOf(subject).read(subject, streamSeq)),
    );
    this.capacity = roleOf(name) ? runtime.settings.modelCalls : usualCapacity;
    runtime.workers.add(() => this.finish((job) => job.drain()));
  }

  async prepare(): Promise<void> {
    if (this.duty) await this.queue.create();
  }

  start(): void {
    const { duty, queue, lost, capacity } = this;
    if (!duty) return;
    const { signal } = this.stopping;
    // A copy that stands by has started all the same.
    this.working = Promise.resolve(duty.takeOver?.(signal))
      .then(() =>
        Promise.all([queue.consume(this.handle.bind(this), capacity, signal), lost.sweepUntil(signal)]),
      )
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

  /** Returns the ids of the jobs. */
  async enqueueOwed(subject: string, folded: Folded<unknown>): Promise<string[]> {
    const tickets = this.ticketsOwed(subject, folded);
    await Promise.all(tickets.map((ticket) => this.queue.put(ticket)));
    return tickets.map(({ jobId }) => jobId);
  }

  /** This is how Stop, on whichever replica it was handled, reaches a model call in flight. */
  abortSettled(subject: string, { state, streamSeq }: Folded<unknown>): void {
    const running = this.running.get(subject);
    if (!running) return;
    const owed = new Set(this.owed(subject, state).map(({ id }) => id));
    for (const [id, job] of running) if (!owed.has(id) && streamSeq > job.streamSeq) job.abort();
  }

  stop(): Promise<void> {
    return this.finish((job) => job.abort());
  }

  private async finish(end: (job: RunningJob) => void): Promise<void> {
    this.stopping.abort();
    for (const jobs of this.running.values()) jobs.forEach(end);
    await this.working;
  }

  private ticketsOwed(subject: string, { state, streamSeq }: Folded<unknown>): Ticket[] {
    return this.owed(subject, state).map(({ id }) => ({ subject, jobId: id, streamSeq }));
  }

  private owed(subject: string, state: unknown): Job[] {
    const isSite = siteIdOf(subject) !== undefined;
    return (
      (isSite
        ? this.duty?.owedToSite?.(state as ServiceSiteState)
        : this.duty?.owed(state as ServiceState)) ?? []
    );
  }

  private async handle(ticket: Ticket, isFirstTry: boolean): Promise<Verdict> {
    const { subject, jobId } = ticket;
    const store = this.storeOf(subject);
    const jobIn = ({ state }: { state: unknown }) => this.owed(subject, state).find(({ id }) => id === jobId);
    let correlationId: string | undefined;
    try {
      // A ticket that comes round again may be for work that another replica has done since.
      const folded = await (isFirstTry ? store.including(ticket) : store.read(subject, ticket.streamSeq));
      const job = jobIn(folded);
      if (!job) return 'done';

      const here = this.running.get(subject);
      if (here?.has(jobId)) return later;
      if (here && here.size >= shareOf(this.capacity)) return soon;
      correlationId = correlationIdOf(jobId, folded);
      if (!this.stopping.signal.aborted)
        await this.track(subject, job, new RunningJob(subject, correlationId, folded.streamSeq));

      // A worker that was overtaken must not remove the ticket: the one that overtook it may yet die.
      if (!jobIn(await store.including({ subject, streamSeq: 0 }))) return 'done';
      return this.stopping.signal.aborted ? 'again' : later;
    } catch (error) {
      return this.stopping.signal.aborted ? 'again' : this.failing.verdictOn(ticket, error, correlationId);
    }
  }

  private async track(subject: string, job: Job, run: RunningJob): Promise<void> {
    const jobs = this.running.get(subject) ?? new Map<string, RunningJob>();
    this.running.set(subject, jobs.set(job.id, run));
    try {
      await job.run(run.signal);
    } finally {
      jobs.delete(job.id);
      if (jobs.size === 0) this.running.delete(subject);
    }
  }
}
