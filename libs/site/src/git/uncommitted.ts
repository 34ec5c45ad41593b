import { join } from 'node:path';
import type { Git } from './git.js';
import { hasDigest, MAX_POINTER_BYTES, pointedDigest } from './lfs.js';

export interface Uncommitted {
  path: string;
  isUntracked: boolean;
}

/** In git's second porcelain format, by the kind of record. */
const FIELDS_BEFORE_PATH: Partial<Record<string, number>> = { '1': 8, u: 10, '?': 1 };

/** With its filter off, git takes an LFS file that was merely touched for an edited one. */
async function matchesItsPointer(git: Git, path: string, indexed: string): Promise<boolean> {
  const { stdout } = await git.attempt(['cat-file', 'blob', indexed], { maxBytes: MAX_POINTER_BYTES });
  const digest = pointedDigest(stdout);
  return digest !== undefined && hasDigest(join(git.cwd, path), digest);
}

/** The staged, unstaged and untracked files at or below `paths`. `git` must have its filters off. */
export async function uncommitted(git: Git, paths: string[]): Promise<Uncommitted[]> {
  // Looking inside a submodule would run that repository's filters.
  const options = ['--porcelain=v2', '-z', '--no-renames', '-uall', '--ignore-submodules=dirty'];
  const changes = (await git.records(['status', ...options, '--', ...paths])).flatMap((record) => {
    const fields = record.split(' ');
    const start = FIELDS_BEFORE_PATH[record.charAt(0)];
    if (start === undefined) return [];
    const editedFrom = record.startsWith('1 .M') ? fields[7] : undefined;
    return [{ path: fields.slice(start).join(' '), isUntracked: record.startsWith('?'), editedFrom }];
  });
  const edited = changes.filter(({ editedFrom }) => editedFrom).map(({ path }) => path);
  const filters = await git.filtersOf(edited);
  const found: Uncommitted[] = [];
  for (const { path, isUntracked, editedFrom } of changes) {
    if (editedFrom && filters.get(path) === 'lfs' && (await matchesItsPointer(git, path, editedFrom)))
      continue;
    found.push({ path, isUntracked });
  }
  return found;
}
