import { constants, existsSync } from 'node:fs';
import { access, copyFile, mkdir, readdir, realpath, stat, symlink } from 'node:fs/promises';
import { basename, dirname, join, relative } from 'node:path';
import type { LocalRepository } from './local-repository.js';
import { isWithin, leadsOutside } from './scope.js';

const HOOKS = ['pre-commit', 'commit-msg'];
/** Husky generates this untracked folder beside the site's scripts, and each needs the other. */
const HUSKY_RUNTIME = '_';

export interface Hooks {
  folder: string;
  names: string[];
}

/** The hooks that `git commit` would run in the person's working tree. */
export async function findHooks(local: LocalRepository): Promise<Hooks> {
  const folder = (await local.pathSetting('core.hookspath')) ?? join(local.commonDir, 'hooks');
  const names = [];
  for (const name of HOOKS) {
    const isExecutable = await access(join(folder, name), constants.X_OK).then(
      () => true,
      () => false,
    );
    if (isExecutable) names.push(name);
  }
  return { folder, names };
}

/** The checkout's copy of a file of the person's working tree. */
function counterpart(local: LocalRepository, file: string, directory: string): string | undefined {
  const path = relative(local.root, file);
  if (leadsOutside(path) || isWithin('.git', path)) return undefined;
  return existsSync(join(directory, path)) ? join(directory, path) : undefined;
}

async function copyHooks(local: LocalRepository, from: string, to: string, directory: string): Promise<void> {
  await mkdir(to, { recursive: true });
  for (const item of await readdir(from, { withFileTypes: true })) {
    if (item.name.startsWith('.') || item.name.endsWith('.sample')) continue;
    const [source, target] = [join(from, item.name), join(to, item.name)];
    if (item.isDirectory()) {
      await copyHooks(local, source, target, directory);
    } else if ((await stat(source).catch(() => undefined))?.isFile()) {
      const tracked = item.isSymbolicLink() && counterpart(local, await realpath(source), directory);
      // Any other link is followed only for a hook, since it might lead to a secret.
      if (tracked) await symlink(relative(to, tracked), target);
      else if (item.isFile() || HOOKS.includes(item.name)) await copyFile(source, target);
    }
  }
}

/** Makes the hooks available inside `directory`, whose `.git` is ours, and returns their folder relative to it. */
export async function installHooks(local: LocalRepository, hooks: Hooks, directory: string): Promise<string> {
  const { folder, names } = hooks;
  const isTracked = names.every((name) => counterpart(local, join(folder, name), directory));
  const isHuskyRuntime = basename(folder) === HUSKY_RUNTIME;
  if (isTracked && !isHuskyRuntime && !existsSync(join(folder, HUSKY_RUNTIME))) {
    return `./${relative(local.root, folder)}`;
  }
  const source = isHuskyRuntime ? dirname(folder) : folder;
  const target = join(directory, '.git/hooks');
  if (isWithin(source, local.root) || isWithin(source, local.commonDir)) {
    // A folder that holds the whole repository holds its secrets too.
    await mkdir(target);
    for (const name of names) await copyFile(join(folder, name), join(target, name));
    return '.git/hooks';
  }
  await copyHooks(local, source, target, directory);
  return join('.git/hooks', relative(source, folder));
}
