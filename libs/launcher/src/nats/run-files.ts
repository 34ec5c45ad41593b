import { readFile, rename, rm, writeFile } from 'node:fs/promises';
import { resolve } from 'node:path';

export interface NatsAddress {
  url: string;
  token: string;
}

export function runFiles(dataDir: string) {
  const directory = resolve(dataDir, 'run');
  return {
    directory,
    config: resolve(directory, 'nats.conf'),
    pid: resolve(directory, 'nats.pid'),
    address: resolve(directory, 'nats.json'),
  };
}

/** For the user alone, and by a rename, so that a reader never sees half of it. */
export async function writeRunFile(path: string, text: string): Promise<void> {
  await writeFile(`${path}.new`, text, { mode: 0o600 });
  await rename(`${path}.new`, path);
}

export async function removeRunFiles(dataDir: string): Promise<void> {
  const { config, pid, address } = runFiles(dataDir);
  await Promise.all([config, pid, address].map((path) => rm(path, { force: true })));
}

/** Where the server of a running stack listens. After a kill the address is stale, and connecting fails. */
export async function readNatsAddress(dataDir: string): Promise<NatsAddress | undefined> {
  try {
    return JSON.parse(await readFile(runFiles(dataDir).address, 'utf8')) as NatsAddress;
  } catch (error) {
    // A power cut can leave the file empty.
    if (error instanceof SyntaxError || (error as NodeJS.ErrnoException).code === 'ENOENT') return undefined;
    throw error;
  }
}
