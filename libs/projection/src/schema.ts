import { Logger } from '@nestjs/common';
import { LRUCache } from 'lru-cache';
import {
  DataSource,
  type EntityManager,
  MigrationExecutor,
  type MigrationInterface,
  type QueryRunner,
} from 'typeorm';
import { stateVersion } from '#domain';
import { type EventLog, type Folded, type Position, start } from '#log';
import type { Database } from './database.js';
import { CreatePositionAndSnapshot1798848000000, PositionRow, schemaOf, SnapshotRow } from './tables.js';

export interface Tables {
  entities: (new () => object)[];
  migrations: (new () => MigrationInterface)[];
}

/** For a read that the log can stand in for: a database that hangs must not hold it up. */
export function promptly<T>(read: Promise<T>): Promise<T> {
  return new Promise((resolve, reject) => {
    const timer = setTimeout(() => reject(new Error('The database did not answer within 1 s')), 1_000);
    void read.then(resolve, reject).finally(() => clearTimeout(timer));
  });
}

/** One service's own schema in Postgres. */
export class Schema {
  private readonly source: DataSource;
  private readonly logger: Logger;
  private readonly snapshotSeqs = new LRUCache<string, number>({ max: 10_000 });

  constructor(database: Database, service: string, own: Tables[] = []) {
    this.logger = new Logger(service);
    this.source = new DataSource({
      type: 'postgres',
      ...database.options,
      schema: `mutirao_${service.replaceAll('-', '_')}`,
      installExtensions: false,
      entities: [PositionRow, SnapshotRow, ...own.flatMap(({ entities }) => entities)],
      migrations: [CreatePositionAndSnapshot1798848000000, ...own.flatMap(({ migrations }) => migrations)],
    });
  }

  get rows(): EntityManager {
    return this.source.manager;
  }

  /** Migrates, and returns where to follow the log from. What does not fit this log or this code is dropped. */
  async prepare(log: EventLog, isDamaged: boolean): Promise<Position> {
    if (!this.source.isInitialized) await this.source.initialize();
    this.snapshotSeqs.clear();
    const saved = await this.migrate(isDamaged);
    if (saved.stateVersion === stateVersion && (await log.holds(saved))) return saved;
    this.logger.warn('Rebuilding its projection, which came from another log or version.');
    return this.migrate(true);
  }

  /** Writes the rows of the commits after `from` up to `to`, unless another replica already has. */
  advance(from: Position, to: Position, write: (rows: EntityManager) => Promise<void>): Promise<void> {
    return this.source.transaction(async (rows) => {
      const saved = await rows.findOneOrFail(PositionRow, {
        where: { id: 1 },
        lock: { mode: 'pessimistic_write' },
      });
      if (saved.streamSeq < from.streamSeq) throw new Error('The projection was reset meanwhile');
      if (saved.streamSeq >= to.streamSeq) return;
      await write(rows);
      await rows.update(PositionRow, { id: 1 }, { streamSeq: to.streamSeq, commitId: to.commitId });
    });
  }

  /** A snapshot only saves time, so one that cannot be had is no failure. */
  async loadSnapshot<S>(subject: string): Promise<Folded<S> | undefined> {
    try {
      const row = await promptly(this.rows.findOneBy(SnapshotRow, { subject, stateVersion }));
      const folded = row ? { ...(JSON.parse(row.folded) as Folded<S>), bytes: row.folded.length } : undefined;
      this.snapshotSeqs.set(subject, folded?.seq);
      return folded;
    } catch (error) {
      this.logger.warn(`Reading ${subject} from the log, as its snapshot is unavailable: ${String(error)}`);
      return undefined;
    }
  }

  /** Of the one that this process last read or wrote. Being wrong only brings a snapshot sooner or later. */
  seqOfSnapshot(subject: string): number {
    return this.snapshotSeqs.get(subject) ?? 0;
  }

  async saveSnapshot(rows: EntityManager, subject: string, folded: Folded<unknown>): Promise<void> {
    this.snapshotSeqs.set(subject, folded.seq);
    await rows.upsert(SnapshotRow, { subject, stateVersion, folded: JSON.stringify(folded) }, ['subject']);
  }

  async close(): Promise<void> {
    if (this.source.isInitialized) await this.source.destroy();
  }

  /** One transaction under a lock, so that replicas starting together do not trip over each other. */
  private migrate(fromNothing: boolean): Promise<PositionRow> {
    return this.source.transaction(async (rows) => {
      const runner = rows.queryRunner as QueryRunner;
      const schema = schemaOf(runner);
      await runner.query('SELECT pg_advisory_xact_lock(hashtext($1))', [schema]);
      if (fromNothing) await runner.query(`DROP SCHEMA IF EXISTS ${schema} CASCADE`);
      await runner.query(`CREATE SCHEMA IF NOT EXISTS ${schema}`);
      await new MigrationExecutor(this.source, runner).executePendingMigrations();
      const saved = await rows.findOneBy(PositionRow, { id: 1 });
      return saved ?? rows.save(rows.create(PositionRow, { id: 1, ...start, stateVersion }));
    });
  }
}
