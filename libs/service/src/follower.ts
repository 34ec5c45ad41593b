import {
  type BeforeApplicationShutdown,
  Inject,
  Injectable,
  Logger,
  type OnModuleInit,
} from '@nestjs/common';
import type { EntityManager } from 'typeorm';
import type { ProjectEvent } from '#domain';
import { type Entry, type Folded, LogUnavailable, projectIdOf, siteIdOf } from '#log';
import { Projector, Schema, writeApart } from '#projection';
import { SERVICE, type ServiceDefinition, type ServiceState } from './definition.js';
import { saveOwed } from './owed-rows.js';
import { Projects } from './projects.js';
import { Runtime } from './runtime.js';
import { Worker } from './worker.js';

/**
 * How many events of a project a cold replica may have to read from the log. A service that has not worked on
 * the project lately would load it only to save it, so it does that seldom.
 */
const eventsPerSnapshot = { inUse: 500, otherwise: 5_000 };

const isOfProject = (entry: Entry): entry is Entry<ProjectEvent> => projectIdOf(entry.subject) !== undefined;

const hasEvents = ({ events }: Entry) => events.length > 0;

/** One subject's share of a batch. */
interface Part {
  subject: string;
  entries: Entry[];
  folded: Folded<unknown>;
  jobIds: string[];
  isDueSnapshot: boolean;
}

/**
 * A service follows the log twice. Live, it reacts at once. Through its projection it does the same
 * durably: the position is saved only after the work that those commits caused is on the queue, and together
 * with a list of that work.
 */
@Injectable()
export class Follower implements OnModuleInit, BeforeApplicationShutdown {
  readonly projector: Projector;
  private readonly logger: Logger;
  private stopListening?: () => void;

  constructor(
    @Inject(SERVICE) private readonly service: ServiceDefinition,
    private readonly runtime: Runtime,
    private readonly schema: Schema,
    private readonly projects: Projects,
    private readonly worker: Worker,
  ) {
    this.projector = new Projector(service.name, runtime.log, runtime.feed, schema, (entries) =>
      this.project(entries.filter((entry) => this.follows(entry))),
    );
    this.logger = new Logger(service.name);
  }

  async onModuleInit(): Promise<void> {
    const { feed, log, readiness, metrics } = this.runtime;
    await this.worker.prepare();
    await this.projector.start();
    this.stopListening = feed.listen((entry) => {
      if (this.follows(entry)) this.react(entry);
    });
    this.worker.start();
    metrics.projections.set(this.service.name, this.projector);
    const backlogEnd = await log.lastStreamSeq();
    readiness.set(this.service.name, () => this.projector.hasReached(backlogEnd));
  }

  async beforeApplicationShutdown(): Promise<void> {
    this.runtime.readiness.set(this.service.name, () => false);
    this.projects.stopping.abort();
    await this.worker.stop();
    this.stopListening?.();
    await this.projector.stop();
    await this.schema.close();
  }

  private follows(entry: Entry): boolean {
    return (
      isOfProject(entry) || (this.service.siteFold !== undefined && siteIdOf(entry.subject) !== undefined)
    );
  }

  private react(entry: Entry): void {
    this.enqueueLive(entry).catch((error: unknown) => {
      // Whatever else went wrong, the projection meets it too, and reports it.
      if (error instanceof LogUnavailable)
        this.logger.warn(`Work will be queued from the projection: ${String(error)}`);
    });
  }

  private async enqueueLive(entry: Entry): Promise<void> {
    const { subject } = entry;
    const store = this.worker.storeOf(subject);
    store.absorb(entry);
    if (!this.worker.concerns(entry)) return;
    const folded = await store.including(entry);
    this.worker.abortSettled(subject, folded);
    await this.worker.enqueueOwed(subject, folded);
  }

  private async project(entries: Entry[]): Promise<(rows: EntityManager) => Promise<void>> {
    const bySubject = new Map<string, Entry[]>();
    for (const entry of entries) {
      if (!bySubject.get(entry.subject)?.push(entry)) bySubject.set(entry.subject, [entry]);
    }
    const prepared = await Promise.all(
      [...bySubject].map(([subject, own]) =>
        this.prepare(subject, own).catch((error: unknown) => {
          if (error instanceof LogUnavailable) throw error;
          this.leaveOut(subject, error);
        }),
      ),
    );
    const parts = prepared.filter((part) => part !== undefined);
    return (rows) =>
      writeApart(rows, parts, this.write.bind(this), ({ subject }, error) => this.leaveOut(subject, error));
  }

  /** Queues what these commits made owed. Undefined where they give no rows. */
  private async prepare(subject: string, entries: Entry[]): Promise<Part | undefined> {
    const { readModel } = this.service;
    const store = this.worker.storeOf(subject);
    const { inUse, otherwise } = eventsPerSnapshot;
    const isWanted = (entry: Entry) =>
      this.worker.concerns(entry) ||
      Math.floor(entry.lastSeq / otherwise) > Math.floor(Math.max(entry.firstSeq - 1, 0) / otherwise);
    const last = readModel || store.holds(subject) ? entries.at(-1) : entries.findLast(isWanted);
    if (!last) return undefined;
    const folded = await store.including(last);
    const jobIds = await this.worker.enqueueOwed(subject, folded);
    const isDueSnapshot = folded.seq - this.schema.seqOfSnapshot(subject) >= inUse;
    return { subject, entries, folded, jobIds, isDueSnapshot };
  }

  private async write(rows: EntityManager, parts: Part[]): Promise<void> {
    for (const { subject, folded, isDueSnapshot } of parts) {
      if (isDueSnapshot) await this.schema.saveSnapshot(rows, subject, folded);
    }
    if (this.service.duty) {
      const owed = parts.map(({ subject, folded: { streamSeq }, jobIds }) => ({
        subject,
        streamSeq,
        jobIds,
      }));
      await saveOwed(rows, owed);
    }
    const ofProjects = parts.filter(({ entries }) => entries.some(isOfProject));
    await this.service.readModel?.write(
      rows,
      ofProjects.flatMap(({ entries }) => entries.filter(isOfProject).filter(hasEvents)),
      ofProjects.map(({ folded }) => (folded.state as ServiceState).project),
    );
  }

  private leaveOut(subject: string, error: unknown): void {
    this.runtime.metrics.failures.inc({ service: this.service.name, of: 'projection' });
    this.logger.error(`Its projection goes on without the latest commits of ${subject}: ${String(error)}`);
  }
}
