import { randomUUID } from 'node:crypto';
import { existsSync, type Stats } from 'node:fs';
import { chmod, lstat, mkdir, readdir, readFile, rename, rm } from 'node:fs/promises';

export const statOf = (path: string | Buffer): Promise<Stats | undefined> =>
  lstat(path).catch(() => undefined);

export const textOrEmpty = (path: string): Promise<string> => readFile(path, 'utf8').catch(() => '');

/** As bytes, because a name on disk need not be UTF-8. */
export const childOf = (folder: Buffer, name: Buffer): Buffer =>
  Buffer.concat([folder, Buffer.from('/'), name]);

export async function makeAccessible(folder: Buffer): Promise<void> {
  const { mode } = await lstat(folder);
  if ((mode & 0o700) !== 0o700) await chmod(folder, mode | 0o700);
}

/** Follows no link, and is not stopped by a folder that was made read-only. */
export async function remove(path: string | Buffer): Promise<void> {
  const bytes = Buffer.from(path);
  if ((await statOf(bytes))?.isDirectory()) {
    await makeAccessible(bytes);
    const names = await readdir(bytes, { encoding: 'buffer' });
    await Promise.all(names.map((name) => remove(childOf(bytes, name))));
  }
  await rm(bytes, { recursive: true, force: true });
}

/** Whoever finds the folder finds it complete, even after a crash. */
export async function ensureFolder(folder: string, fill: (draft: string) => Promise<unknown>): Promise<void> {
  if (existsSync(folder)) return;
  const draft = `${folder}.${randomUUID()}`;
  try {
    await mkdir(draft, { recursive: true });
    await fill(draft);
    await rename(draft, folder);
  } catch (error) {
    await remove(draft);
    if (!existsSync(folder)) throw error;
  }
}
