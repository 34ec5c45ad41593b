import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { closeSync, constants, openSync } from 'node:fs';
import { mkdir } from 'node:fs/promises';
import { join } from 'node:path';

export interface DirectoryLock {
  /** A child process that is given this descriptor holds the lock too, until it exits. */
  descriptor: number;
  release(): Promise<void>;
}

const READ_WRITE_CREATE = constants.O_RDWR | constants.O_CREAT;
const MACOS_O_EXLOCK = 0x20;

/**
 * Takes flock(2) on a file in the directory, or returns undefined when someone else has it. The kernel
 * frees it when the holder dies and at no other time, so there is no staleness to guess at. The file is
 * never removed: two callers could then each lock a different file of the same name.
 */
export async function tryLockDirectory(directory: string): Promise<DirectoryLock | undefined> {
  await mkdir(directory, { recursive: true, mode: 0o700 });
  const file = join(directory, '.lock');
  const descriptor = process.platform === 'darwin' ? openLocked(file) : await openThenLock(file);
  if (descriptor === undefined) return undefined;

  let held = true;
  return {
    descriptor,
    release() {
      if (held) closeSync(descriptor);
      held = false;
      return Promise.resolve();
    },
  };
}

function openLocked(file: string): number | undefined {
  try {
    return openSync(file, READ_WRITE_CREATE | MACOS_O_EXLOCK | constants.O_NONBLOCK, 0o600);
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'EAGAIN') return undefined;
    throw error;
  }
}

async function openThenLock(file: string): Promise<number | undefined> {
  const descriptor = openSync(file, READ_WRITE_CREATE, 0o600);
  let locked = false;
  try {
    locked = await flock(descriptor);
    return locked ? descriptor : undefined;
  } catch (cause) {
    const reason = (cause as Error).message;
    throw new Error(`Could not lock ${file} with the flock command (from util-linux): ${reason}`, { cause });
  } finally {
    if (!locked) closeSync(descriptor);
  }
}

/** Node has no flock. The lock belongs to the open file, so it stays with us when the command exits. */
async function flock(descriptor: number): Promise<boolean> {
  const command = spawn('flock', ['-n', '3'], {
    stdio: ['ignore', 'ignore', 'pipe', descriptor],
    env: { PATH: `/usr/bin:/bin:${process.env.PATH ?? ''}` },
  });
  let complaint = '';
  command.stderr?.on('data', (chunk: Buffer) => (complaint += chunk.toString()));
  const [status, signal] = (await once(command, 'close')) as [number | null, string | null];
  if (status === 0) return true;
  if (status === 1 && !complaint) return false;
  throw new Error(complaint.trim() || `it ended with ${String(status ?? signal)}`);
}
