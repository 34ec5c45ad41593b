import { constants } from 'node:fs';
import { access } from 'node:fs/promises';
import { baseOf, CodebaseFailure, openRepository, Snapshots, withBranches } from '#codebase';
import type { Codebase } from '#settings';
import { type LocalRepository, SiteFailure, withoutCredentials } from '#site';
import { withLog } from './with-log.js';

/** Reads a codebase and its remote as the services will. It writes to neither. */
export const checkCodebase = (codebase: Codebase) => check(codebase).catch(forTheOperator);

async function check(codebase: Codebase) {
  const local = await openRepository(codebase);
  const { branch, commit } = await baseOf(codebase, local);
  await requireEveryFile(local, branch, commit);
  const files = (await new Snapshots([codebase]).open(codebase.id)).paths().length;
  await withBranches(codebase, local, undefined, () => Promise.resolve());
  const isWritable = await access(local.commonDir, constants.W_OK).then(
    () => true,
    () => false,
  );
  const sentences = [
    `${codebase.path}, on ${branch} at ${commit.slice(0, 7)}, with ${files.toLocaleString('en')} readable ${files === 1 ? 'file' : 'files'}.`,
    codebase.remote
      ? `Approved packs are pushed to ${withoutCredentials(codebase.remote)}.`
      : 'Nothing is pushed.',
    ...(isWritable ? [] : ['It is read-only here; the repository service must be able to write to it.']),
  ];
  return { branch, isWritable, summary: sentences.join(' ') };
}

/** Reading fetches nothing, so a file that a partial clone has left at its remote could not be searched. */
async function requireEveryFile({ objects, prefix, root }: LocalRepository, branch: string, commit: string) {
  const args = ['rev-list', '--objects', '--quiet', '--missing=print', `${commit}:${prefix}`];
  if (await objects.git.optionalLine(args)) {
    throw new Error(
      `${root} is a partial clone that lacks files of ${branch}. Check that branch out in full once, or use a full clone.`,
    );
  }
}

/** What a project is told leaves out the server's folders. The cause has them, and its own remedy. */
function forTheOperator(error: unknown): never {
  const cause = error instanceof CodebaseFailure && error.cause instanceof Error ? error.cause : error;
  throw cause instanceof SiteFailure ? new Error(withLog(cause.message, cause.log)) : cause;
}
