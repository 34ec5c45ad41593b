import { constants } from 'node:fs';
import { cp, lstat, mkdir } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { remove } from '../../git/files.js';

/** Copies a build to `output`, relative to a checkout, for a deploy command to find. */
export async function placeOutput(build: string, checkout: string, output: string, replace: boolean) {
  // A tracked link on the way would carry our writes out of the checkout.
  const clearLinks = async (path: string) => {
    if ((await lstat(path).catch(() => undefined))?.isSymbolicLink()) await remove(path);
    return true;
  };
  let target = checkout;
  for (const name of output.split('/')) await clearLinks((target = join(target, name)));
  if (replace) await remove(target);
  await mkdir(dirname(target), { recursive: true });
  await cp(build, target, {
    recursive: true,
    mode: constants.COPYFILE_FICLONE,
    filter: (_, to) => clearLinks(to),
  });
}
