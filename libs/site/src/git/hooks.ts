import { mkdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { SiteFailure } from '../site-failure.js';
import { remove } from './files.js';
import { Git, settingsAsVariables, WITHOUT_PERSONAL_SETTINGS } from './git.js';
import { findHooks, installHooks } from './hook-files.js';
import type { LocalRepository } from './local-repository.js';
import { IDENTITY, type ObjectStore } from './object-store.js';

export type HookRunner = (
  command: string[],
  options: { env: Record<string, string>; readable: string[] },
) => Promise<{ ok: boolean; log: string }>;

interface HookRun {
  local: LocalRepository;
  store: ObjectStore;
  branch: () => Promise<string>;
  commit: string;
  directory: string;
  run: HookRunner;
}

const MESSAGE_FILE = '.git/COMMIT_EDITMSG';

/** A repository whose HEAD is the parent and whose index is the commit, as just before `git commit`. */
async function stage({ store, branch, commit, directory }: HookRun): Promise<void> {
  const [parent, object] = await Promise.all([
    store.parentOf(commit),
    store.git.bytes(['cat-file', 'commit', commit]),
  ]);
  await store.initialise(directory, `--initial-branch=${await branch()}`);
  await mkdir(join(directory, '.git/info'), { recursive: true });
  await Promise.all([
    writeFile(join(directory, '.git/objects/info/alternates'), `${join(store.gitDir, 'objects')}\n`),
    writeFile(join(directory, '.git/shallow'), `${parent}\n`),
    writeFile(join(directory, '.git/info/exclude'), 'node_modules/\n'),
    writeFile(join(directory, MESSAGE_FILE), object.subarray(object.indexOf('\n\n') + 2)),
  ]);
  const git = new Git(directory, { ...WITHOUT_PERSONAL_SETTINGS, GIT_DIR: join(directory, '.git') });
  await git.bytes(['update-ref', 'HEAD', parent]);
  await git.bytes(['read-tree', commit]);
  await git.attempt(['update-index', '-q', '--ignore-submodules', '--refresh']);
}

export async function runHooks(hookRun: HookRun): Promise<void> {
  const { local, store, directory, run } = hookRun;
  const hooks = await findHooks(local);
  if (hooks.names.length === 0) return;
  const throwaway = join(directory, '.git');
  await remove(throwaway);
  try {
    await stage(hookRun);
    const folder = await installHooks(local, hooks, directory);
    const settings = settingsAsVariables([
      ['safe.directory', '*'],
      ['user.name', IDENTITY.name],
      ['user.email', IDENTITY.email],
    ]);
    const env = { ...WITHOUT_PERSONAL_SETTINGS, ...settings, GIT_EDITOR: ':' };
    // Once a hook has run, the repository is its own: no git command of ours touches it again.
    for (const name of hooks.names) {
      // Through a shell, which like git runs a script that has no #! line.
      const command = ['sh', '-c', '"$@"', 'sh', `${folder}/${name}`];
      if (name === 'commit-msg') command.push(MESSAGE_FILE);
      const { ok, log } = await run(command, { env, readable: [join(store.gitDir, 'objects')] });
      if (ok) continue;
      const remedy = 'Read its output, then change the brief or the hook and retry.';
      throw new SiteFailure('hook_refused', `The site's ${name} hook refused the commit. ${remedy}`, log);
    }
  } finally {
    await remove(throwaway);
  }
}
