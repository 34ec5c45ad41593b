import { spawn, type ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import { mkdtemp, rm, stat, symlink } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { transformFile } from '@swc/core';
import { tryLockDirectory } from './directory-lock.js';

let root: string;
let directory: string;
const children: ChildProcess[] = [];

beforeEach(async () => {
  root = await mkdtemp(join(tmpdir(), 'lock-'));
  directory = join(root, 'a long name, with ação '.repeat(8), 'data');
});

afterEach(async () => {
  for (const child of children.splice(0)) child.kill('SIGKILL');
  await rm(root, { recursive: true });
});

async function holdInAnotherProcess(): Promise<ChildProcess> {
  const source = fileURLToPath(new URL('directory-lock.ts', import.meta.url));
  const { code } = await transformFile(source, { jsc: { target: 'es2022' } });
  const program = `${code}; console.log(Boolean(await tryLockDirectory(process.argv[1]))); process.stdin.resume();`;
  const holder = spawn(process.execPath, ['--input-type=module', '-e', program, directory]);
  children.push(holder);
  expect(String(await once(holder.stdout, 'data'))).toContain('true');
  return holder;
}

async function isFree(path = directory): Promise<boolean> {
  const lock = await tryLockDirectory(path);
  await lock?.release();
  return lock !== undefined;
}

it('creates the directory for its owner alone', async () => {
  await isFree();
  expect((await stat(directory)).mode & 0o777).toBe(0o700);
});

it('goes to exactly one of many callers, and is free again once released', async () => {
  const locks = await Promise.all(Array.from({ length: 12 }, () => tryLockDirectory(directory)));
  const held = locks.filter((lock) => lock !== undefined);
  expect(held).toHaveLength(1);
  await held[0].release();
  expect(await isFree()).toBe(true);
});

it('leaves the next holder alone when released twice', async () => {
  const first = await tryLockDirectory(directory);
  await first!.release();
  const second = await tryLockDirectory(directory);
  await first!.release();
  expect(await isFree()).toBe(false);
  await second!.release();
});

it('is held under any name for the directory', async () => {
  await holdInAnotherProcess();
  await symlink(directory, join(root, 'alias'));
  expect(await isFree(join(root, 'alias'))).toBe(false);
});

it('stays with a paused holder, and is free as soon as that one is killed', async () => {
  const holder = await holdInAnotherProcess();
  holder.kill('SIGSTOP');
  expect(await isFree()).toBe(false);
  holder.kill('SIGKILL');
  await once(holder, 'exit');
  expect(await isFree()).toBe(true);
});

it('does not linger in children started while it was held', async () => {
  const lock = await tryLockDirectory(directory);
  children.push(spawn('cat'));
  await lock!.release();
  expect(await isFree()).toBe(true);
});
