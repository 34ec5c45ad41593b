import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Codebase } from '#settings';
import { type LocalRepository, ObjectStore, Remote, SiteFailure, Unstoppable } from '#site';
import { shownRemote } from './destination.js';
import { CodebaseFailure, gitSaid } from './failure.js';

const REMOTE_TIMEOUT_MS = 120_000;

/** A codebase's branches, here and at its remote, with a private place to build commits on any of them. */
export interface Branches {
  codebase: Codebase;
  local: LocalRepository;
  store: ObjectStore;
  unstoppable: Unstoppable;
  /** Commits by branch. */
  here: Map<string, string>;
  atRemote: Map<string, string>;
  /** Never by force. Absent where there is no remote. */
  push?: (commit: string, branch: string) => Promise<void>;
}

/** `scratch` is emptied before and after. A fixed one lets this wait for a git that outlived a crash. */
export async function withBranches<Result>(
  codebase: Codebase,
  local: LocalRepository,
  scratch: string | undefined,
  use: (branches: Branches) => Promise<Result>,
): Promise<Result> {
  const folder = scratch ?? (await mkdtemp(join(tmpdir(), 'mutirao-codebase-')));
  const clear = () => rm(folder, { recursive: true, force: true });
  const unstoppable = new Unstoppable(folder);
  await unstoppable.settled();
  if (scratch) await clear();
  try {
    const store = await ObjectStore.borrowing(folder, local);
    const atHome = { codebase, local, store, unstoppable };
    const { remote: address } = codebase;
    if (address === undefined) {
      return await use({ ...atHome, here: await local.objects.refsUnder('refs/heads'), atRemote: new Map() });
    }
    const remote = new Remote(address, local, store, unstoppable, REMOTE_TIMEOUT_MS);
    const failing = (reason: string, what: string, remedy: string) => (error: unknown) => {
      if (!(error instanceof SiteFailure)) throw error;
      const message = `${what} ${shownRemote(address)} failed (${gitSaid(error.log)}). ${remedy}, then approve the plan again.`;
      throw new CodebaseFailure(reason, message, error);
    };
    const atRemote = await remote
      .fetchBranches()
      .catch(
        failing(
          'remote_unreachable',
          'Reading the remote',
          'Check that `git fetch` works on the server without a password prompt',
        ),
      );
    const push = (commit: string, branch: string) =>
      remote
        .push(commit, branch)
        .catch(
          failing(
            'push_failed',
            `The pack is on the branch ${branch}, but the push to`,
            'Check that the server may push that branch without a password prompt',
          ),
        );
    return await use({ ...atHome, here: await local.objects.refsUnder('refs/heads'), atRemote, push });
  } finally {
    await clear();
  }
}
