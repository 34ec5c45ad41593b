import {
  Column,
  Entity,
  type EntityManager,
  In,
  type MigrationInterface,
  PrimaryColumn,
  type QueryRunner,
} from 'typeorm';
import { schemaOf, sequenceColumn, type Tables } from '#projection';

/** The jobs that a project or a site was owed as of a commit. One that is owed none has no row. */
@Entity('owed')
export class OwedRow {
  @PrimaryColumn('text') subject!: string;
  @Column(sequenceColumn) streamSeq!: number;
  @Column('text', { array: true }) jobIds!: string[];
}

class CreateOwed1798934400000 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`CREATE TABLE ${schemaOf(runner)}.owed (
      subject text PRIMARY KEY, "streamSeq" bigint NOT NULL, "jobIds" text[] NOT NULL)`);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query(`DROP TABLE ${schemaOf(runner)}.owed`);
  }
}

export const owedTables: Tables = { entities: [OwedRow], migrations: [CreateOwed1798934400000] };

export async function saveOwed(rows: EntityManager, owed: OwedRow[]): Promise<void> {
  const open = owed.filter(({ jobIds }) => jobIds.length > 0);
  const settled = owed.filter(({ jobIds }) => jobIds.length === 0).map(({ subject }) => subject);
  if (open.length > 0) await rows.upsert(OwedRow, open, ['subject']);
  if (settled.length > 0) await rows.delete(OwedRow, { subject: In(settled) });
}
