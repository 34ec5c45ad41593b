import { readdir, rm } from 'node:fs/promises';
import { join, posix } from 'node:path';
import type { Site } from '#settings';
import { isInScope } from '../../git/scope.js';

/** A deploy has the network and secrets, so it is given no source that the designer could have edited. */
export async function removeEditable(site: Site, root: string, folder = ''): Promise<void> {
  for (const entry of await readdir(join(root, folder), { withFileTypes: true })) {
    const path = posix.join(folder, entry.name);
    if (entry.name === 'node_modules') continue;
    if (entry.isDirectory()) await removeEditable(site, root, path);
    else if (isInScope(site, path)) await rm(join(root, path));
  }
}
