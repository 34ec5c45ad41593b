import { resolve } from 'node:path';
import { fetchDebianPackage, fetchIntoCache, findProgram, runCommand } from '#settings';
import { SiteFailure } from '../../site-failure.js';
import { viewArguments } from './view.js';

const DEBIAN = { packageName: 'bubblewrap', file: 'usr/bin/bwrap' };

/** A bubblewrap that works here, from PATH or the user's cache. */
export async function findSandbox(): Promise<string | undefined> {
  return (await findProgram('bwrap', tryOut))?.path;
}

/** Finds bubblewrap, or else fetches it into the user's cache. */
export async function provideSandbox(progress: (line: string) => void): Promise<string> {
  const found = await findSandbox();
  if (found) return found;
  if (process.platform !== 'linux') throw noSandbox('bubblewrap runs on Linux only');

  progress("Fetching bubblewrap from Debian's package…");
  try {
    const { path } = await fetchIntoCache('bwrap', async (workDir) =>
      tryOut(await fetchDebianPackage(DEBIAN, workDir)),
    );
    progress(`Saved bubblewrap as ${path}`);
    return path;
  } catch (error) {
    throw noSandbox((error as Error).message);
  }
}

export const noSandbox = (why: string): SiteFailure =>
  new SiteFailure(
    'no_sandbox',
    `A site's commands run in a sandbox, and there is none here (${why}). Install bubblewrap and allow ` +
      `user namespaces, or put "sandbox": false in the site's entry to run edited code unconfined.`,
  );

/** Being installed is not enough: containers and some distributions forbid the namespaces that it needs. */
async function tryOut(path: string): Promise<{ path: string }> {
  const view = viewArguments({ network: false, writable: [], readable: [], hidden: [] });
  await runCommand(path, [...view, '/bin/sh', '-c', ':'], { timeout: 20_000 });
  return { path: resolve(path) };
}
