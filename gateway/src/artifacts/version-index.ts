import {
  Column,
  Entity,
  type EntityManager,
  type MigrationInterface,
  PrimaryColumn,
  type QueryRunner,
} from 'typeorm';
import { type Actor, isArtifact, type ProjectEvent } from '#domain';
import type { Entry } from '#log';
import { schemaOf, sequenceColumn } from '#projection';

/** Who made each version of an item, and where it lies in the stream. Its content is stored only there. */
@Entity('item_version')
export class VersionRow {
  @PrimaryColumn('uuid') projectId!: string;
  @PrimaryColumn('text') key!: string;
  @PrimaryColumn('integer') version!: number;
  @Column(sequenceColumn) streamSeq!: number;
  @Column('text') eventId!: string;
  @Column('text') createdAt!: string;
  @Column('text') actorKind!: Actor['kind'];
  @Column('text') actorId!: string;
  @Column('boolean') retired!: boolean;
}

export class CreateVersionIndex1798848000002 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`CREATE TABLE ${schemaOf(runner)}.item_version (
      "projectId" uuid, key text, version integer, "streamSeq" bigint NOT NULL, "eventId" text NOT NULL,
      "createdAt" text NOT NULL, "actorKind" text NOT NULL, "actorId" text NOT NULL, retired boolean NOT NULL,
      PRIMARY KEY ("projectId", key, version))`);
    // Without a position the log is followed from its start, which fills the new table.
    await runner.query(`DELETE FROM ${schemaOf(runner)}.position`);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query(`DROP TABLE ${schemaOf(runner)}.item_version`);
  }
}

/** Keeps a statement well under the number of parameters that Postgres takes. */
const rowsPerInsert = 1_000;

export async function indexVersions(rows: EntityManager, entries: Entry<ProjectEvent>[]): Promise<void> {
  const versions = entries.flatMap(({ events, streamSeq }) =>
    events
      .filter(isArtifact)
      .map(({ id, projectId, createdAt, actor, payload: { key, version, retired } }): VersionRow => ({
        projectId,
        key,
        version,
        streamSeq,
        eventId: id,
        createdAt,
        actorKind: actor.kind,
        actorId: actor.id,
        retired,
      })),
  );
  for (let from = 0; from < versions.length; from += rowsPerInsert) {
    await rows
      .createQueryBuilder()
      .insert()
      .into(VersionRow)
      .values(versions.slice(from, from + rowsPerInsert))
      .orIgnore()
      .updateEntity(false)
      .execute();
  }
}
