import { join, posix } from 'node:path';
import { declaredCodebase, destinationOf, openRepository, withBranches } from '#codebase';
import type { CodebaseDelivery, Destination, Feature } from '#domain';
import { TurnTaking } from '#log';
import type { Codebase } from '#settings';
import { type Delivery, Journal } from '../journal.js';
import { carriesUnpushedWork, moveBranch, parentFor } from './feature-branch.js';
import { reserveDirectory } from './feature-directory.js';
import { commitPack } from './pack-commit.js';

export interface BranchOutcome {
  delivery: CodebaseDelivery;
  kept: string[];
  /** What the push threw. The branch is in the codebase all the same. */
  pushError?: Error;
}

const unpushedWork =
  'Not pushed: besides the pack, the branch holds commits that the remote does not have. Push it yourself when they are ready.';

/** Puts packs on branches of the declared codebases. Each step is safe to repeat after a crash. */
export class CodebaseDeliveries {
  /** By repository, since its numbers and branches are shared by every project and every id that names it. */
  private readonly turns = new TurnTaking();

  constructor(
    private readonly codebases: Codebase[],
    private readonly volume: string,
  ) {}

  /** `packAt` is asked for the files once the feature's directory is known. */
  async deliver(
    approved: Destination,
    feature: Feature,
    packAt: (directory: string) => Delivery,
  ): Promise<BranchOutcome> {
    const declared = declaredCodebase(this.codebases, approved.codebase);
    const local = await openRepository(declared);
    const folder = join(this.volume, declared.id);

    return this.turns.run(local.commonDir, async () => {
      const notice = whyNotPushed(approved, await destinationOf(declared, local));
      const codebase = notice ? { ...declared, remote: undefined } : declared;
      return withBranches(codebase, local, join(folder, 'scratch'), async (branches) => {
        const directory = await reserveDirectory(feature, branches, join(folder, 'directories'));
        const branch = posix.basename(directory);
        const pack = { ...packAt(directory), directory, parent: await parentFor(branch, branches) };
        const { commit, kept } = await commitPack(branches, pack, new Journal(join(folder, 'written')));
        await moveBranch(branch, commit, branches);

        const delivery = { branch, directory, commit, pushed: false, notice };
        if (!branches.push) return { delivery, kept };
        if (await carriesUnpushedWork(commit, branches))
          return { delivery: { ...delivery, notice: unpushedWork }, kept };
        return branches.push(commit, branch).then(
          () => ({ delivery: { ...delivery, pushed: true }, kept }),
          (error: unknown) => ({ delivery, kept, pushError: error as Error }),
        );
      });
    });
  }
}

function whyNotPushed(approved: Destination, now: Destination): string | undefined {
  if (approved.remoteDigest === now.remoteDigest) return undefined;
  const was = approved.remote === undefined ? 'no remote' : `the remote ${approved.remote}`;
  const remedy = now.remote === undefined ? '' : ', or have the plan proposed again';
  return `Not pushed: the plan was approved for ${was}, and the codebase's remote has changed since it was proposed. Push the branch yourself${remedy}.`;
}
