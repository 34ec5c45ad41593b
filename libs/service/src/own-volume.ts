import { setTimeout as sleep } from 'node:timers/promises';
import { Logger } from '@nestjs/common';
import { type DirectoryLock, tryLockDirectory } from '#settings';

/** For a service that owns a disk: stands by until no other copy holds it. Undefined if stopped meanwhile. */
export async function ownVolume(
  service: string,
  volume: string,
  signal: AbortSignal,
): Promise<DirectoryLock | undefined> {
  let lock = await tryLockDirectory(volume);
  if (!lock) new Logger(service).warn(`Standing by: another copy owns ${volume}.`);
  while (!lock && !signal.aborted) lock = await sleep(500).then(() => tryLockDirectory(volume));
  return lock;
}
