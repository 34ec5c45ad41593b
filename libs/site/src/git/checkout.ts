import { createHash } from 'node:crypto';
import { mkdir, readdir } from 'node:fs/promises';
import { join } from 'node:path';
import { childOf, makeAccessible, remove, statOf } from './files.js';
import { folderIndex, pathIn, type FolderIndex } from './folder-index.js';
import { inTurn } from './in-turn.js';
import { isRegular, LINK, type Entries } from './object-reader.js';
import type { ObjectStore } from './object-store.js';
import { TreeRules } from './tree-rules.js';

const DEPENDENCIES = 'node_modules';

/**
 * Removes whatever the tree does not have, or has as another kind of thing, so that git meets no planted
 * link. `git clean` would not do: it spares nested repositories, pipes and read-only folders.
 */
async function prune(onDisk: Buffer, folder: string, entries: Entries, folders: FolderIndex): Promise<void> {
  await makeAccessible(onDisk);
  const holdsDependencies = folder.split('/').includes(DEPENDENCIES);
  // Only in Latin-1 does every name survive the round trip.
  const found = await readdir(onDisk, { withFileTypes: true, encoding: 'latin1' });
  await Promise.all(
    found.map(async (item) => {
      const name = Buffer.from(item.name, 'latin1');
      const path = pathIn(folder, name.toString());
      const entry = entries.get(path);
      if (item.isDirectory() && folders.has(path))
        return prune(childOf(onDisk, name), path, entries, folders);
      const belongs = entry
        ? (item.isFile() && isRegular(entry)) || (item.isSymbolicLink() && entry.mode === LINK)
        : !folders.has(path) && (holdsDependencies || (item.isDirectory() && item.name === DEPENDENCIES));
      return belongs ? undefined : remove(childOf(onDisk, name));
    }),
  );
}

/** New attributes may change the line endings of files that are otherwise the same, so they start a new index. */
async function indexFor(store: ObjectStore, directory: string, rules: TreeRules): Promise<string> {
  const folder = join(store.folder, 'indexes', createHash('sha256').update(directory).digest('hex'));
  await mkdir(folder, { recursive: true });
  // Among them is any lock that a crash left.
  const stale = (await readdir(folder)).filter((name) => name !== rules.digest);
  await Promise.all(stale.map((name) => remove(join(folder, name))));
  return join(folder, rules.digest);
}

export function checkOut(store: ObjectStore, tree: string, directory: string): Promise<void> {
  return inTurn(directory, async () => {
    if (!(await statOf(directory))?.isDirectory()) {
      await remove(directory);
      await mkdir(directory, { recursive: true });
    }
    const entries = await store.entries(tree);
    const [rules] = await Promise.all([
      TreeRules.of(store, entries),
      prune(Buffer.from(directory), '', entries, folderIndex(entries.keys())),
    ]);
    const index = await indexFor(store, directory, rules);
    const git = store.git.inWorkTree(directory).with({ GIT_INDEX_FILE: index });
    await git.bytes(['read-tree', '--reset', '-u', tree]);
  });
}
