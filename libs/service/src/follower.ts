import {
  type BeforeApplicationShutdown,
  Inject,
  Injectable,
  Logger,
  type OnModuleInit,
} from '@nestjs/common';
import type { EntityManager } from 'typeorm';
import type { ProjectEvent } from '#domain';
import { type Entry, projectIdOf, siteIdOf } from '#log';
import { Projector, Schema } from '#projection';
import { SERVICE, type ServiceDefinition, type ServiceState } from './definition.js';
import { Projects } from './projects.js';
import { Runtime } from './runtime.js';
import { Worker } from './worker.js';

/** So a cold replica reads at most this many events of a project from the log. */
const eventsPerSnapshot = 500;
const earlySnapshotAt = 50;

const isOfProject = (entry: Entry): entry is Entry<ProjectEvent> => projectIdOf(entry.subject) !== undefined;

const isDueSnapshot = ({ firstSeq, lastSeq }: Entry) =>
  Math.floor(lastSeq / eventsPerSnapshot) > Math.floor((firstSeq - 1) / eventsPerSnapshot) ||
  (firstSeq <= earlySnapshotAt && earlySnapshotAt <= lastSeq);

/**
 * A service follows the log twice. Live, it reacts at once. Through its projection it does the same
 * durably: the position is saved only after the work that those commits caused is on the queue.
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
    this.projector = new Projector(service.name, runtime.log, schema, (entries) =>
      this.project(entries.filter((entry) => this.follows(entry))),
    );
    this.logger = new Logger(service.name);
  }

  async onModuleInit(): Promise<void> {
    const { feed, log, readiness } = this.runtime;
    await this.worker.prepare();
    await this.projector.start();
    this.stopListening = feed.listen((entry) => {
      if (this.follows(entry)) this.react(entry);
    });
    this.worker.start();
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
    const { subject } = entry;
    const store = this.worker.storeOf(subject);
    store.absorb(entry);
    if (!this.worker.concerns(entry)) return;
    store
      .including(entry)
      .then(({ state }) => {
        this.worker.abortSettled(subject, state);
        return this.worker.enqueueOwed(subject, state);
      })
      .catch((error: unknown) =>
        this.logger.warn(`Work will be queued from the projection: ${String(error)}`),
      );
  }

  private async project(entries: Entry[]): Promise<(rows: EntityManager) => Promise<void>> {
    const { readModel } = this.service;
    const dueSnapshot = new Set(entries.filter(isDueSnapshot).map(({ subject }) => subject));
    const wanted = entries.filter(
      (entry) => !!readModel || isDueSnapshot(entry) || this.worker.concerns(entry),
    );
    const lastOfEach = new Map(wanted.map((entry) => [entry.subject, entry]));

    const touched = await Promise.all(
      [...lastOfEach.values()].map(async (entry) => {
        const folded = await this.worker.storeOf(entry.subject).including(entry);
        await this.worker.enqueueOwed(entry.subject, folded.state);
        return { entry, folded };
      }),
    );
    const projects = touched.flatMap(({ entry, folded }) =>
      isOfProject(entry) ? (folded.state as ServiceState).project : [],
    );
    return async (rows) => {
      for (const {
        entry: { subject },
        folded,
      } of touched) {
        if (dueSnapshot.has(subject)) await this.schema.saveSnapshot(rows, subject, folded);
      }
      await readModel?.write(rows, entries.filter(isOfProject), projects);
    };
  }
}
