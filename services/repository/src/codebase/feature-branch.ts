import { baseOf, type Branches, CodebaseFailure, gitSaid } from '#codebase';
import { isBranchHeld } from '#site';
import { committerEmail } from '../journal.js';

const UPDATE = `git update-ref -m 'mutirao: deliver the approved plan' "$1" "$2" "$3"`;

const failure = (reason: string, message: string) =>
  new CodebaseFailure(reason, `${message}, then approve the plan again.`);

/** The commit that the next delivery builds on: the newest of the feature's branch, or else the codebase's. */
export async function parentFor(branch: string, branches: Branches): Promise<string> {
  const { codebase, local, store, here, atRemote } = branches;
  const [ours, theirs] = [here.get(branch), atRemote.get(branch)];
  if (ours && theirs) {
    if (await store.contains(ours, theirs)) return ours;
    if (await store.contains(theirs, ours)) return theirs;
    throw failure(
      'branch_diverged',
      `The branch ${branch} and its copy at the remote each have commits that the other lacks. Merge them`,
    );
  }
  const only = ours ?? theirs;
  if (only) return only;
  const base = await baseOf(codebase, local);
  // Starting from the local one would push along whatever its owner has not pushed yet.
  return atRemote.get(base.branch) ?? base.commit;
}

/** Whether pushing this commit would also publish someone's own, which no approval covers. */
export async function carriesUnpushedWork(commit: string, { store, atRemote }: Branches): Promise<boolean> {
  const input = [commit, ...[...atRemote.values()].map((tip) => `^${tip}`), ''].join('\n');
  const committers = await store.git.records(['log', '-z', '--format=%ce', '--stdin'], { input });
  return committers.some((email) => email !== committerEmail);
}

/** Creates the branch in the person's repository, or moves it forward. It touches no other ref and no file. */
export async function moveBranch(branch: string, commit: string, branches: Branches): Promise<void> {
  const { local, store, unstoppable, here } = branches;
  const ref = `refs/heads/${branch}`;
  if (here.get(branch) === commit) return;
  const copied = await store.copyTo(local.git, commit, [...here.values()]);
  if ((await local.isCheckedOut(ref)) || (await isBranchHeld(local, branch))) {
    throw failure(
      'branch_checked_out',
      `The branch ${branch} is checked out in the codebase, and is never moved under you. Switch to another branch`,
    );
  }
  const { ok, log } =
    copied.code === 0
      ? await unstoppable.run(local.git, UPDATE, [ref, commit, here.get(branch) ?? ''])
      : { ok: false, log: copied.stderr };
  if (!ok)
    throw failure('delivery_failed', `Git could not write the branch ${branch} (${gitSaid(log)}). Mend that`);
}
