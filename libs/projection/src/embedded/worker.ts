import { parentPort, workerData } from 'node:worker_threads';
import { PGlite } from '@electric-sql/pglite';

export type Question = { sql: string; parameters?: unknown[] } | 'close';
export type Answer =
  | { result: { rows: unknown[]; rowCount?: number; command?: string } }
  | { error: { message: string; code?: string } };

const database = await PGlite.create(workerData as string);

async function answer(question: Question): Promise<Answer> {
  try {
    if (question === 'close') return await database.close().then(() => ({ result: { rows: [] } }));
    const { rows, rowCount, command } = await database.query(question.sql, question.parameters);
    return { result: { rows, rowCount, command } };
  } catch (error) {
    const { message, code } = error as NodeJS.ErrnoException;
    return { error: { message, code } };
  }
}

parentPort?.on(
  'message',
  (question: Question) => void answer(question).then((reply) => parentPort?.postMessage(reply)),
);
