import { Column, Entity, type MigrationInterface, PrimaryColumn, type QueryRunner } from 'typeorm';
import { projectIdOf } from '#log';
import { schemaOf, sequenceColumn } from '#projection';
import type { ReadModel } from '#service';
import { CreateVersionIndex1798848000002, indexVersions, VersionRow } from '../artifacts/version-index.js';
import { summaryOf } from './project.views.js';

/** Where each commit of a project lies in the stream. The events themselves are stored only there. */
@Entity('commit_index')
export class CommitRow {
  @PrimaryColumn('uuid') projectId!: string;
  @PrimaryColumn('integer') lastSeq!: number;
  @Column(sequenceColumn) streamSeq!: number;
}

/** A project's card, so that the list loads no project. */
@Entity('project')
export class ProjectRow {
  @PrimaryColumn('uuid') id!: string;
  @Column('text') updatedAt!: string;
  /** JSON as text: jsonb refuses a NUL character, which a name may hold. */
  @Column('text') summary!: string;
}

class CreateReadModel1798848000001 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`CREATE TABLE ${schemaOf(runner)}.commit_index (
      "projectId" uuid, "lastSeq" integer, "streamSeq" bigint NOT NULL, PRIMARY KEY ("projectId", "lastSeq"))`);
    await runner.query(`CREATE TABLE ${schemaOf(runner)}.project (
      id uuid PRIMARY KEY, "updatedAt" text NOT NULL, summary text NOT NULL)`);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query(`DROP TABLE ${schemaOf(runner)}.commit_index, ${schemaOf(runner)}.project`);
  }
}

export const readModel: ReadModel = {
  entities: [CommitRow, ProjectRow, VersionRow],
  migrations: [CreateReadModel1798848000001, CreateVersionIndex1798848000002],
  async write(rows, entries, projects) {
    if (entries.length === 0) return;
    const commits = entries.map(({ subject, lastSeq, streamSeq }) => ({
      projectId: projectIdOf(subject),
      lastSeq,
      streamSeq,
    }));
    await rows
      .createQueryBuilder()
      .insert()
      .into(CommitRow)
      .values(commits)
      .orIgnore()
      .updateEntity(false)
      .execute();
    await indexVersions(rows, entries);
    const cards = projects.map((project) => ({
      id: project.id,
      updatedAt: project.updatedAt,
      summary: JSON.stringify(summaryOf(project)),
    }));
    await rows.upsert(ProjectRow, cards, ['id']);
  },
};
