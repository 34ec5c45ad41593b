import {
  type BeforeApplicationShutdown,
  Inject,
  Injectable,
  Logger,
  type OnModuleInit,
} from '@nestjs/common';
import type { EntityManager } from 'typeorm';
import type { ProjectEvent } from '#domain';
import { type Entry, projectIdOf } from '#log';
import { Projector, Schema } from '#projection';
import { SERVICE, type ServiceDefinition } from './definition.js';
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
      this.project(entries.filter(isOfProject)),
    );
    this.logger = new Logger(service.name);
  }

  async onModuleInit(): Promise<void> {
    const { feed, log, readiness } = this.runtime;
    await this.worker.prepare();
    await this.projector.start();
    this.stopListening = feed.listen((entry) => {
      if (isOfProject(entry)) this.react(entry);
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

  private react(entry: Entry<ProjectEvent>): void {
    this.projects.store.absorb(entry);
    if (!this.worker.concerns(entry)) return;
    this.projects.store
      .including(entry)
      .then(({ state }) => {
        this.worker.abortSettled(state);
        return this.worker.enqueueOwed(state);
      })
      .catch((error: unknown) =>
        this.logger.warn(`Work will be queued from the projection: ${String(error)}`),
      );
  }

  private async project(entries: Entry<ProjectEvent>[]): Promise<(rows: EntityManager) => Promise<void>> {
    const { readModel } = this.service;
    const dueSnapshot = new Set(entries.filter(isDueSnapshot).map(({ subject }) => subject));
    const wanted = entries.filter(
      (entry) => !!readModel || isDueSnapshot(entry) || this.worker.concerns(entry),
    );
    const lastOfEach = new Map(wanted.map((entry) => [entry.subject, entry]));

    const touched = await Promise.all(
      [...lastOfEach.values()].map(async (entry) => {
        const folded = await this.projects.store.including(entry);
        await this.worker.enqueueOwed(folded.state);
        return { subject: entry.subject, folded };
      }),
    );
    return async (rows) => {
      for (const { subject, folded } of touched) {
        if (dueSnapshot.has(subject)) await this.schema.saveSnapshot(rows, subject, folded);
      }
      await readModel?.write(
        rows,
        entries,
        touched.map(({ folded }) => folded.state.project),
      );
    };
  }
}
