import {
  Column,
  type ColumnOptions,
  Entity,
  type MigrationInterface,
  PrimaryColumn,
  type QueryRunner,
} from 'typeorm';

/** `pg` returns a bigint as a string. */
export const sequenceColumn = {
  type: 'bigint',
  transformer: { from: Number, to: (seq: unknown) => seq },
} as const satisfies ColumnOptions;

/** How far this schema has followed the log. One row, saved in the same transaction as the others. */
@Entity('position')
export class PositionRow {
  @PrimaryColumn('integer') id!: number;
  @Column(sequenceColumn) streamSeq!: number;
  @Column('text') commitId!: string;
  @Column('integer') stateVersion!: number;
}

@Entity('snapshot')
export class SnapshotRow {
  @PrimaryColumn('text') subject!: string;
  @Column('integer') stateVersion!: number;
  /** Text, not jsonb, which would reorder the keys of a transcript and so miss the prompt cache. */
  @Column('text') folded!: string;
}

export const schemaOf = ({ dataSource }: QueryRunner): string =>
  `"${(dataSource.options as { schema: string }).schema}"`;

export class CreatePositionAndSnapshot1798848000000 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`CREATE TABLE ${schemaOf(runner)}.position (
      id integer PRIMARY KEY, "streamSeq" bigint NOT NULL, "commitId" text NOT NULL, "stateVersion" integer NOT NULL)`);
    await runner.query(`CREATE TABLE ${schemaOf(runner)}.snapshot (
      subject text PRIMARY KEY, "stateVersion" integer NOT NULL, folded text NOT NULL)`);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query(`DROP TABLE ${schemaOf(runner)}.position, ${schemaOf(runner)}.snapshot`);
  }
}
