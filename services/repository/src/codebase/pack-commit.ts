import { posix } from 'node:path';
import { type Branches, CodebaseFailure } from '#codebase';
import { type Edits, FILE, isRegular, isWithin, TreeRules } from '#site';
import { committerEmail, type Delivery, digestOf, type Journal, notAFile, onOneLine } from '../journal.js';

export interface PackCommit extends Delivery {
  directory: string;
  parent: string;
}

/** A commit with the pack on top of `parent`, in the private store. With nothing to change, it is `parent`. */
export async function commitPack({ store, local }: Branches, pack: PackCommit, journal: Journal) {
  const { parent, subject } = pack;
  const inRepository = (path: string) => posix.join(local.prefix, path);
  const directory = inRepository(pack.directory);
  const entries = await store.entries(parent);
  const paths = Object.keys(pack.files).map(inRepository);
  const near = [...entries.keys()].filter((path) => isWithin(directory, path) || isWithin(path, directory));

  const obstacle = near.find((path) => paths.some((wanted) => wanted.startsWith(`${path}/`)));
  if (obstacle) throw inTheWay(`${obstacle} is a file, a link or a submodule, where the pack needs a folder`);
  // No filter is run, and skipping one that encrypts would commit in the clear what it protects.
  const [filtered] = await (await TreeRules.of(store, entries)).filters(paths);
  if (filtered) throw inTheWay(`${filtered[0]} would be stored through git's ${filtered[1]} filter`);

  // Where the whole folder is missing, as on a branch begun again, nobody chose to delete a file.
  const written = near.length > 0 ? pack.written : {};
  const { toWrite, kept } = await journal.sort({ ...pack, written }, async (path) => {
    const entry = entries.get(inRepository(path));
    if (entry) return isRegular(entry) ? digestOf(await store.blob(entry.id)) : notAFile;
    return near.some((other) => isWithin(inRepository(path), other)) ? notAFile : undefined;
  });
  if (toWrite.size === 0) return { commit: parent, kept };

  await journal.record(toWrite);
  const edits: Edits = new Map();
  for (const [path, content] of toWrite)
    edits.set(inRepository(path), { mode: FILE, id: await store.writeBlob(content) });
  const tree = await store.writeTree(parent, edits);
  const message = onOneLine(subject);
  return {
    commit: await store.commit({ tree, parent, message, author: 'Mutirão', at: new Date() }, committerEmail),
    kept,
  };
}

const inTheWay = (fault: string) =>
  new CodebaseFailure(
    'delivery_failed',
    `In the codebase, ${fault}. Change that, then approve the plan again.`,
  );
