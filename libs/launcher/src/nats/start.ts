import { randomBytes } from 'node:crypto';
import { chmod, mkdir, readFile } from 'node:fs/promises';
import { resolve } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { tryLockDirectory, type DirectoryLock } from '#settings';
import { waitUntilReady } from './readiness.js';
import { removeRunFiles, runFiles, writeRunFile, type NatsAddress } from './run-files.js';
import { spawnTethered } from './tethered-process.js';

const LOCK_ATTEMPTS = 50;
const LOCK_RETRY_MS = 100;
const STOP_GRACE_MS = 10_000;

export interface RunningNatsServer extends NatsAddress {
  /** Resolves once the server is gone, whatever the cause, `stop` included. */
  exited: Promise<void>;
  stop(): Promise<void>;
}

// Port -1 has the system choose one. The store's path goes in argv, where it needs no quoting.
// Left to itself, the server caps the store by the room free at its start, and keeps that cap when room is made.
const configWith = (token: string) => `
host: "127.0.0.1"
port: -1
max_payload: 8MB
authorization { token: "${token}" }
jetstream { sync_interval: always, max_file_store: 1000TB }
`;

export async function startNatsServer(options: {
  binary: string;
  dataDir: string;
}): Promise<RunningNatsServer> {
  const dataDir = resolve(options.dataDir);
  const storeDir = resolve(dataDir, 'log');
  const files = runFiles(dataDir);
  const token = randomBytes(32).toString('hex');

  const lock = await lockStore(dataDir);
  let server;
  try {
    await chmod(files.directory, 0o700);
    await removeRunFiles(dataDir);
    await mkdir(storeDir, { recursive: true, mode: 0o700 });
    await writeRunFile(files.config, configWith(token));
    // The server shares the lock, so the store stays taken until it is really gone, even if we go first.
    server = spawnTethered(
      options.binary,
      ['--config', files.config, '--store_dir', storeDir],
      lock.descriptor,
    );
  } catch (error) {
    await lock.release();
    throw error;
  }

  const exited = new Promise((resolve) => server.once('close', resolve))
    .then(() => removeRunFiles(dataDir))
    .catch(() => undefined) // Leftover run files do no harm: the next start replaces them.
    .then(() => lock.release());

  const stop = async () => {
    server.kill('SIGTERM');
    const lastResort = setTimeout(() => server.kill('SIGKILL'), STOP_GRACE_MS);
    await exited;
    clearTimeout(lastResort);
  };

  try {
    const url = await waitUntilReady(server);
    await writeRunFile(files.pid, `${String(server.pid)}\n`);
    await writeRunFile(files.address, JSON.stringify({ url, token }));
    return { url, token, exited, stop };
  } catch (error) {
    await stop();
    throw error;
  }
}

/** Waits a little, since the server of a parent that was just killed may still be going down. */
async function lockStore(dataDir: string): Promise<DirectoryLock> {
  const files = runFiles(dataDir);
  for (let attempt = 0; attempt < LOCK_ATTEMPTS; attempt++) {
    const lock = await tryLockDirectory(files.directory);
    if (lock) return lock;
    await sleep(LOCK_RETRY_MS);
  }
  const pid = await readFile(files.pid, 'utf8').catch(() => 'unknown');
  throw new Error(
    `Another nats-server (pid ${pid.trim()}) is using ${dataDir}. Stop it, or choose another MUTIRAO_DATA_DIR.`,
  );
}
