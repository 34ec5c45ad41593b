import type { Codebase } from '#settings';
import { LocalRepository } from '#site';
import { unreachable } from './failure.js';

export const openRepository = ({ id, path }: Codebase): Promise<LocalRepository> =>
  LocalRepository.open(path).catch((error: unknown) => {
    throw unreachable(id, 'is not a git repository that Mutirão can open', error);
  });

/**
 * The branch that is read and delivered onto, with its newest commit. Unless the entry names one, it is the
 * repository's main line: what happens to be checked out may be unfinished work.
 */
export async function baseOf(
  { id, branch: declared }: Codebase,
  local: LocalRepository,
): Promise<{ branch: string; commit: string }> {
  for (const branch of declared === undefined ? await mainLines(local) : [declared]) {
    const commit = await local.commitAt(`refs/heads/${branch}`);
    if (commit) return { branch, commit };
  }
  const remedy =
    declared === undefined
      ? `${local.root} has no main branch with a commit. Commit to one, or name the branch.`
      : `${local.root} has no commit on a branch ${declared}. Create that branch, or name another.`;
  throw unreachable(id, `has no commit on ${declared ?? 'a main branch'}`, new Error(remedy));
}

async function mainLines(local: LocalRepository): Promise<string[]> {
  const [ofOrigin, checkedOut] = await Promise.all([
    local.git.optionalLine(['symbolic-ref', '--quiet', 'refs/remotes/origin/HEAD']),
    local.checkedOutRef(),
  ]);
  return [ofOrigin, 'main', 'master', checkedOut].flatMap(
    (ref) => ref?.replace(/^refs\/(heads|remotes\/origin)\//, '') ?? [],
  );
}
