import { Inject, Injectable, Logger, Optional } from '@nestjs/common';
import type { ProjectEvent } from '#domain';
import { type Entry, type Ticket, type Verdict, WorkQueue } from '#log';
import { Duty, SERVICE, type ServiceDefinition, type ServiceState } from './definition.js';
import { Projects } from './projects.js';
import { Runtime } from './runtime.js';

/** Puts what the service owes on its work queue, and does what the queue hands to this replica. */
@Injectable()
export class Worker {
  private readonly queue: WorkQueue;
  /** The jobs running here, by project and then by id. */
  private readonly running = new Map<string, Map<string, AbortController>>();
  private readonly stopping = new AbortController();
  private readonly logger: Logger;
  private starting?: Promise<void>;

  constructor(
    @Inject(SERVICE) { name }: ServiceDefinition,
    { bus }: Runtime,
    private readonly projects: Projects,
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
      .then(() => (signal.aborted ? undefined : queue.consume((ticket) => this.handle(duty, ticket))))
      .catch((error: unknown) => this.logger.error(error));
  }

  concerns({ events }: Entry<ProjectEvent>): boolean {
    return events.some((event) => this.duty?.concerns(event));
  }

  async enqueueOwed(state: ServiceState): Promise<void> {
    const jobs = this.duty?.owed(state) ?? [];
    await Promise.all(jobs.map(({ id }) => this.queue.put({ projectId: state.project.id, jobId: id })));
  }

  /** This is how Stop, on whichever replica it was handled, reaches a model call in flight. */
  abortSettled(state: ServiceState): void {
    const running = this.running.get(state.project.id);
    if (!running) return;
    const owed = new Set(this.duty?.owed(state).map(({ id }) => id));
    for (const [id, job] of running) if (!owed.has(id)) job.abort();
  }

  async stop(): Promise<void> {
    this.stopping.abort();
    await this.starting;
    const settled = this.queue.stop();
    for (const jobs of this.running.values()) for (const job of jobs.values()) job.abort();
    await settled;
  }

  private async handle(duty: Duty, { projectId, jobId }: Ticket): Promise<Verdict> {
    const find = (state: ServiceState) => duty.owed(state).find(({ id }) => id === jobId);
    try {
      const job = find(await this.projects.read(projectId));
      if (!job) return 'done';
      if (this.running.get(projectId)?.has(jobId)) return 'leave';
      if (!this.stopping.signal.aborted) await this.track({ projectId, jobId }, (signal) => job.run(signal));

      // A worker that was overtaken must not remove the ticket: the one that overtook it may yet die.
      if (!find(await this.projects.cached(projectId))) return 'done';
      return this.stopping.signal.aborted ? 'again' : 'leave';
    } catch (error) {
      this.logger.error(
        `Job ${jobId} of project ${projectId} failed, and will be tried again: ${String(error)}`,
      );
      return 'leave';
    }
  }

  private async track(
    { projectId, jobId }: Ticket,
    run: (signal: AbortSignal) => Promise<void>,
  ): Promise<void> {
    const job = new AbortController();
    const jobs = this.running.get(projectId) ?? new Map<string, AbortController>();
    this.running.set(projectId, jobs.set(jobId, job));
    try {
      await run(job.signal);
    } finally {
      jobs.delete(jobId);
      if (jobs.size === 0) this.running.delete(projectId);
    }
  }
}
