import { constants, existsSync } from 'node:fs';
import { access, readdir } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { statOf, textOrEmpty } from './files.js';
import type { LocalRepository } from './local-repository.js';

const IN_PROGRESS = ['MERGE_HEAD', 'CHERRY_PICK_HEAD', 'REVERT_HEAD', 'sequencer', 'rebase-apply'];
const RETURNS_TO_BRANCH = ['rebase-merge/head-name', 'rebase-apply/head-name', 'BISECT_START'];

export const hasOperationInProgress = ({ gitDir }: LocalRepository): boolean =>
  IN_PROGRESS.some((name) => existsSync(join(gitDir, name)));

/** A rebase or a bisection leaves the branch, in any working tree, and expects to find it where it was. */
export async function isBranchHeld({ commonDir }: LocalRepository, branch: string): Promise<boolean> {
  const linked = await readdir(join(commonDir, 'worktrees')).catch(() => []);
  const gitDirs = [commonDir, ...linked.map((name) => join(commonDir, 'worktrees', name))];
  const files = gitDirs.flatMap((gitDir) => RETURNS_TO_BRANCH.map((name) => join(gitDir, name)));
  const held = await Promise.all(files.map(textOrEmpty));
  return held.some((name) => name.trim().replace(/^refs\/heads\//, '') === branch);
}

/** What lies where a new file must go. Git would overwrite it without a word if it were ignored. */
export async function occupant(root: string, added: string, deleted: string[]): Promise<string | undefined> {
  let path = '';
  for (const segment of added.split('/')) {
    path = join(path, segment);
    const found = await statOf(join(root, path));
    if (!found) return undefined;
    if (!found.isDirectory()) return deleted.includes(path) ? undefined : path;
  }
  const inside = await readdir(join(root, added), { recursive: true });
  for (const name of inside.map((child) => join(added, child))) {
    if (!deleted.includes(name) && !(await statOf(join(root, name)))?.isDirectory()) return name;
  }
  return undefined;
}

/** Git would find this out only after it had changed the other files. */
export async function isUnwritable(root: string, path: string): Promise<boolean> {
  let folder = dirname(join(root, path));
  while (!(await statOf(folder))?.isDirectory()) folder = dirname(folder);
  return access(folder, constants.W_OK).then(
    () => false,
    () => true,
  );
}
