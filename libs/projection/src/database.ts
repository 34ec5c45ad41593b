import pg from 'pg';
import { SetupError } from '#settings';

/** How TypeORM reaches the projections: a URL, or a stand-in for the `pg` package. */
export interface Database {
  options: { url: string; poolSize: number; connectTimeoutMS: number; extra: object } | { driver: object };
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
  // A replica that hangs in a transaction holds the lock on its position, which the others need.
  const extra = { idle_in_transaction_session_timeout: 15_000, keepAlive: true };
  return { options: { url, poolSize: 4, connectTimeoutMS, extra }, close: () => Promise.resolve() };
}
