import { EventEmitter } from 'node:events';
import { mkdir, rm, stat, writeFile } from 'node:fs/promises';
import { uptime } from 'node:os';
import { join } from 'node:path';
import { Logger } from '@nestjs/common';
import type { Database } from '../database.js';
import { EmbeddedSession } from './session.js';

/** PGlite in a folder, with no socket. One that cannot be trusted is discarded: the log has everything. */
export async function embeddedDatabase(directory: string, stallMs = 30_000): Promise<Database> {
  const inUse = join(directory, 'in-use');
  const openOrRebuild = async () => {
    const opened = await open(directory, inUse, stallMs).catch(async (error: unknown) => {
      new Logger('projections').warn(`Rebuilding the projections from the log: ${String(error)}`);
      await rm(directory, { recursive: true, force: true });
      return open(directory, inUse, stallMs);
    });
    await writeFile(inUse, '', { flush: true });
    return opened;
  };
  let session = await openOrRebuild();
  let isClosed = false;
  const workingSession = async () => {
    if (session.hasFailed && !isClosed) session = await session.close().then(openOrRebuild);
    return session;
  };
  const { Pool, whenFree } = poolOver(workingSession);

  return {
    options: { driver: { Pool } },
    async close() {
      isClosed = true;
      await session.close();
      // One that was being opened again meanwhile.
      await whenFree().then(() => session.close());
      await rm(inUse, { force: true });
    },
  };
}

async function open(directory: string, inUse: string, stallMs: number): Promise<EmbeddedSession> {
  // PGlite never syncs. That survives a killed process, but not a machine that went down.
  const leftOpenAt = (await stat(inUse).catch(() => undefined))?.mtimeMs ?? Infinity;
  if (leftOpenAt < Date.now() - uptime() * 1000)
    throw new Error('the machine went down while they were open');

  await mkdir(directory, { recursive: true, mode: 0o700 });
  const session = new EmbeddedSession(join(directory, 'pglite'), stallMs);
  try {
    await session.query('SELECT count(*) FROM information_schema.columns');
    return session;
  } catch (error) {
    await session.close();
    throw error;
  }
}

/** As much of `pg.Pool` as TypeORM uses. All services share the session, so they hold it in turn. */
function poolOver(workingSession: () => Promise<EmbeddedSession>) {
  type Use = (error: unknown, connection?: Pick<EmbeddedSession, 'query'>, release?: () => void) => void;
  let free = Promise.resolve();

  // A connection stays with one session, so a transaction cannot go on in that session's successor.
  const lend = (session: EmbeddedSession, use: Use) =>
    new Promise<void>((release) =>
      use(undefined, Object.assign(new EventEmitter(), { query: session.query.bind(session) }), () =>
        release(),
      ),
    );

  class Pool extends EventEmitter {
    connect(use: Use): void {
      free = free.then(workingSession).then((session) => lend(session, use), use);
    }

    end(done: () => void): void {
      done();
    }
  }
  return { Pool, whenFree: () => free };
}
