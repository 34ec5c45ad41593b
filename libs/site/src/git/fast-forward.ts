import { setTimeout as sleep } from 'node:timers/promises';
import { listed } from '#domain';
import { SiteFailure } from '../site-failure.js';
import type { Git } from './git.js';
import type { LocalRepository } from './local-repository.js';
import type { ObjectStore } from './object-store.js';
import { hasOperationInProgress, isBranchHeld, isUnwritable, occupant } from './obstacles.js';
import { uncommitted } from './uncommitted.js';
import type { Unstoppable } from './unstoppable.js';

const LOCK_RETRIES = 4;
const LOCK_PAUSE_MS = 100;

/**
 * `git merge --ff-only` changes the files first, and may then fail to move the branch. Here the
 * branch is locked at the parent first, and the transaction commits only once the files are in place.
 */
const FAST_FORWARD = `
ref=$1 old=$2 new=$3 checked_out=$4
update_files() {
  [ "$(git symbolic-ref --quiet HEAD)" = "$ref" ] || return 1
  git update-index -q --ignore-submodules --refresh
  git read-tree -m -u "$old" "$new"
}
rm -f "$scratch.replies" && mkfifo "$scratch.replies" || exit 1
{
  printf 'start\\nupdate %s %s %s\\nprepare\\n' "$ref" "$new" "$old"
  read -r started && read -r prepared || exit 1
  if [ -z "$checked_out" ] || update_files >&2 </dev/null; then echo commit; else echo abort; fi
  read -r ended
} <"$scratch.replies" | git update-ref -m 'mutirao: fast-forward' --stdin >"$scratch.replies"
rm -f "$scratch.replies"
`;

interface Landing {
  local: LocalRepository;
  store: ObjectStore;
  unstoppable: Unstoppable;
  branch: string;
  commit: string;
}

const conflict = (message: string, log?: string) => new SiteFailure('conflict', message, log);

async function refuseObstacles(git: Git, store: ObjectStore, parent: string, commit: string): Promise<void> {
  const [changed, added, deleted] = await Promise.all([
    store.changedPaths(parent, commit),
    store.changedPaths(parent, commit, 'A'),
    store.changedPaths(parent, commit, 'D'),
  ]);
  if (changed.length === 0) return;
  const edited = (await uncommitted(git, changed)).map(({ path }) => path);
  const occupants = await Promise.all(added.map((path) => occupant(git.cwd, path, deleted)));
  const inTheWay = [...new Set([...edited, ...occupants.filter((path) => path !== undefined)])];
  if (inTheWay.length > 0) {
    throw conflict(
      `Your uncommitted work on ${listed(inTheWay, 10)} is in the way. Commit or move it, then retry.`,
    );
  }
  for (const path of changed) {
    if (await isUnwritable(git.cwd, path)) {
      throw conflict(`The folder of ${path} is read-only. Make it writable, then retry.`);
    }
  }
}

/** Moves the person's branch to a child of its tip, along with the working tree that has it checked out. */
export async function fastForward(landing: Landing, retries = LOCK_RETRIES): Promise<'landed' | 'moved'> {
  const { local, store, unstoppable, branch, commit } = landing;
  const ref = `refs/heads/${branch}`;
  const [parent, workTree] = await Promise.all([store.parentOf(commit), local.workTreeOf(ref)]);
  const outcome = async () => {
    const tip = await local.commitAt(ref);
    if (tip === parent) return undefined;
    const { code } = await local.git.attempt(['merge-base', '--is-ancestor', commit, ref]);
    return code === 0 ? 'landed' : 'moved';
  };
  const known = await outcome();
  if (known) return known;

  if ((workTree && hasOperationInProgress(workTree)) || (await isBranchHeld(local, branch))) {
    throw conflict(
      `A merge, rebase or the like is in progress on ${branch}. Finish or abort it, then retry.`,
    );
  }
  const git = await (workTree ?? local).withoutFilters();
  if (workTree) await refuseObstacles(git, store, parent, commit);

  const copied = await store.copyTo(git, commit, [parent]);
  const { log } =
    copied.code === 0
      ? await unstoppable.run(git, FAST_FORWARD, [ref, parent, commit, workTree ? 'yes' : ''])
      : { log: copied.stderr };
  const reached = await outcome();
  if (reached) return reached;

  // Editors take the index's lock for a moment whenever they refresh.
  if (retries > 0) {
    await sleep(LOCK_PAUSE_MS);
    return fastForward(landing, retries - 1);
  }
  const remedy = log.includes('.lock')
    ? 'Another git program holds a lock there. Let it finish, or remove the lock that it left, then retry.'
    : "Put right what git's message names, then retry.";
  throw conflict(`Git could not move ${branch} in ${git.cwd}. ${remedy}`, log);
}
