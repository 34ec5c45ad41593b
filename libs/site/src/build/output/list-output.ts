import { lstatSync, readdirSync, realpathSync, type Stats } from 'node:fs';
import { setImmediate } from 'node:timers/promises';
import { isPublicName, isWithin } from '../files.js';

export interface Listing {
  /** Relative, parents first. */
  folders: string[];
  files: { path: string; source: string; stats: Stats }[];
  /** Absolute paths of what must not be published. */
  leftOut: string[];
  /** Whether a file is reached by a link, or has another name through which it could be changed. */
  linked: boolean;
}

const STEPS_AT_A_TIME = 500;
// Links to folders that hold such links multiply.
const MOST_ENTRIES = 1_000_000;

/** Synchronous calls are several times faster on many small files, so they run in short bursts. */
export async function inBursts<Item>(
  items: Iterable<Item>,
  step: (item: Item) => void,
  burst = STEPS_AT_A_TIME,
): Promise<void> {
  let done = 0;
  for (const item of items) {
    step(item);
    if (++done % burst === 0) await setImmediate();
  }
}

/** What may be published from `root`, a real path. A link counts only if it leads to something that may be. */
export async function listOutput(root: string, isWanted = isPublicName): Promise<Listing> {
  const listing: Listing = { folders: [], files: [], leftOut: [], linked: false };
  const pending: { name: string; path: string; source: string; parents: string[] }[] = [];
  const enter = (prefix: string, folder: string, above: string[]) => {
    const parents = [...above, folder];
    for (const name of readdirSync(folder)) {
      pending.push({ name, path: prefix + name, source: `${folder}/${name}`, parents });
    }
    if (pending.length > MOST_ENTRIES) throw new Error('it holds more than a million files');
  };

  enter('', root, []);
  await inBursts(pending, ({ name, path, source: found, parents }) => {
    let source: string | undefined = found;
    let stats = isWanted(name) ? lstatSync(found) : undefined;
    if (stats?.isSymbolicLink()) {
      listing.linked = true;
      source = targetWithin(root, found, isWanted);
      stats = source ? lstatSync(source) : undefined;
    }
    if (source && stats?.isFile()) {
      listing.linked ||= stats.nlink > 1;
      listing.files.push({ path, source, stats });
    } else if (source && stats?.isDirectory() && !parents.includes(source)) {
      listing.folders.push(path);
      enter(`${path}/`, source, parents);
    } else listing.leftOut.push(found);
  });
  return listing;
}

function targetWithin(root: string, link: string, isWanted: (name: string) => boolean): string | undefined {
  try {
    const target = realpathSync.native(link);
    return isWithin(root, target) && target.slice(root.length).split('/').every(isWanted)
      ? target
      : undefined;
  } catch {
    return undefined;
  }
}
