import type { EntityManager } from 'typeorm';

/** Postgres's classes for values that it will not take. Its other codes are about the database, not the data. */
const isAboutTheData = (error: unknown) =>
  /^(2[123]...|54...)?$/.test((error as { code?: string }).code ?? '');

/**
 * Writes all the parts together or, if one cannot be digested, each by itself and without that one.
 * A lost connection has no code either, so the database must answer before a part is blamed.
 */
export async function writeApart<Part>(
  rows: EntityManager,
  parts: Part[],
  write: (rows: EntityManager, parts: Part[]) => Promise<void>,
  leftOut: (part: Part, error: unknown) => void,
): Promise<void> {
  const [first] = parts;
  if (first === undefined) return;
  try {
    await rows.transaction((savepoint) => write(savepoint, parts));
  } catch (error) {
    if (!isAboutTheData(error)) throw error;
    await rows.query('SELECT 1');
    if (parts.length === 1) leftOut(first, error);
    else for (const part of parts) await writeApart(rows, [part], write, leftOut);
  }
}
