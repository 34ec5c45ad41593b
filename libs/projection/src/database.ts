import pg from 'pg';
import { SetupError } from '#settings';

/** How TypeORM reaches the projections: a URL, or a stand-in for the `pg` package. */
export interface Database {
  options: { url: string; poolSize: number; connectTimeoutMS: number } | { driver: object };
  close(): Promise<void>;
}

const connectTimeoutMS = 5_000;

export async function serverDatabase(url: string): Promise<Database> {
  const client = new pg.Client({ connectionString: url, connectionTimeoutMillis: connectTimeoutMS });
  try {
    await client.connect();
  } catch (cause) {
    const { message, code = '' } = cause as NodeJS.ErrnoException;
    throw new SetupError(`PostgreSQL cannot be used (${message || code}). Check DATABASE_URL.`, { cause });
  } finally {
    await client.end();
  }
  return { options: { url, poolSize: 4, connectTimeoutMS }, close: () => Promise.resolve() };
}
