import { EventEmitter } from 'node:events';
import { mkdir, rm, stat, writeFile } from 'node:fs/promises';
import { uptime } from 'node:os';
import { join } from 'node:path';
import { Logger } from '@nestjs/common';
import type { Database } from '../database.js';
import { EmbeddedSession } from './session.js';

/** PGlite in a folder, with no socket. One that cannot be trusted is discarded: the log has everything. */
export async function embeddedDatabase(directory: string): Promise<Database> {
  const inUse = join(directory, 'in-use');
  const session = await open(directory, inUse).catch(async (error: unknown) => {
    new Logger('projections').warn(`Rebuilding the projections from the log: ${String(error)}`);
    await rm(directory, { recursive: true, force: true });
    return open(directory, inUse);
  });
  await writeFile(inUse, '', { flush: true });

  return {
    options: { driver: { Pool: poolOver(session) } },
    async close() {
      await session.close();
      await rm(inUse, { force: true });
    },
  };
}

async function open(directory: string, inUse: string): Promise<EmbeddedSession> {
  // PGlite never syncs. That survives a killed process, but not a machine that went down.
  const leftOpenAt = (await stat(inUse).catch(() => undefined))?.mtimeMs ?? Infinity;
  if (leftOpenAt < Date.now() - uptime() * 1000)
    throw new Error('the machine went down while they were open');

  await mkdir(directory, { recursive: true, mode: 0o700 });
  const session = new EmbeddedSession(join(directory, 'pglite'));
  try {
    await session.query('SELECT count(*) FROM information_schema.columns');
    return session;
  } catch (error) {
    await session.close();
    throw error;
  }
}

/** As much of `pg.Pool` as TypeORM uses. All services share the session, so they hold it in turn. */
function poolOver(session: EmbeddedSession) {
  const client = Object.assign(new EventEmitter(), { query: session.query.bind(session) });
  let free = Promise.resolve();

  return class extends EventEmitter {
    connect(use: (error: undefined, connection: typeof client, release: () => void) => void): void {
      free = free.then(() => new Promise((resolve) => use(undefined, client, () => resolve())));
    }

    end(done: () => void): void {
      done();
    }
  };
}
