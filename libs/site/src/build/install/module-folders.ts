import { existsSync } from 'node:fs';
import { readdir } from 'node:fs/promises';
import { join } from 'node:path';
import { runCommand } from '#settings';
import { remove } from '../../git/files.js';

const TIMEOUT_MS = 600_000;

/** Every outermost `node_modules`, relative to `root`. Links are not followed. */
export async function findModuleFolders(root: string): Promise<string[]> {
  if (!existsSync(root)) return [];
  const args = ['.', '-name', 'node_modules', '-prune', '-print0'];
  return (await runCommand('find', args, { cwd: root, timeout: TIMEOUT_MS })).split('\0').filter(Boolean);
}

export async function removeModuleFolders(root: string): Promise<void> {
  for (const folder of await findModuleFolders(root)) await remove(join(root, folder));
}

export async function copyModuleFolder(from: string, to: string): Promise<void> {
  await runCommand('cp', ['-RPp', from, to], { timeout: TIMEOUT_MS });
}

/** Tools keep their caches in dot-folders beside the packages, and are welcome to. */
export async function countPackages(folder: string): Promise<number> {
  return (await readdir(folder)).filter((name) => !name.startsWith('.')).length;
}

/** Whether a package changed after `stamp` was written, by the change time, which no program can set back. */
export async function changedSince(folder: string, stamp: string): Promise<boolean> {
  const caches = [
    '-path',
    './.*',
    '!',
    '-path',
    './.bin*',
    '!',
    '-path',
    './.pnpm*',
    '-o',
    '-name',
    '.cache',
  ];
  const args = [
    '.',
    '-mindepth',
    '1',
    '(',
    ...caches,
    ')',
    '-prune',
    '-o',
    '-cnewer',
    stamp,
    '-print',
    '-quit',
  ];
  return (await runCommand('find', args, { cwd: folder, timeout: TIMEOUT_MS })) !== '';
}
