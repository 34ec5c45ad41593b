import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdir, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';

/** A real file system of this size. It is mounted in a namespace of its own, which needs no root and ends with the test. */
export async function smallDisk(mountPoint: string, megabytes: number) {
  await mkdir(mountPoint);
  const mount = `mount -t tmpfs -o size=${megabytes}m tmpfs "$0" && echo mounted && read -r _`;
  const holder = spawn('unshare', ['--map-root-user', '--mount', 'sh', '-c', mount, mountPoint], {
    stdio: ['pipe', 'pipe', 'inherit'],
  });
  const [said] = await Promise.race([once(holder.stdout, 'data'), once(holder, 'exit')]);
  if (!String(said).includes('mounted')) throw new Error('This test needs to mount a tmpfs with unshare.');

  const path = `/proc/${holder.pid}/root${mountPoint}`;
  const ballast = join(path, 'ballast');
  return {
    path,
    fill: () => expect(writeFile(ballast, Buffer.alloc(megabytes * 2 ** 20))).rejects.toThrow('ENOSPC'),
    makeRoom: () => rm(ballast),
    unmount: () => holder.stdin.end(),
  };
}
