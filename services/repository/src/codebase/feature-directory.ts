import { mkdir, readdir, readFile, rename, writeFile } from 'node:fs/promises';
import { join, posix } from 'node:path';
import type { Branches } from '#codebase';
import type { Feature } from '#domain';
import { packDirectory } from '#render';

/** `007-search`, but not a date such as `2027-01-02-notes`. */
const NUMBERED = /^(\d{3,4})-(?!\d\d-\d\d)/;
const numbersOf = (names: string[]) => names.flatMap((name) => NUMBERED.exec(name)?.[1] ?? []).map(Number);

/**
 * The feature's `specs/NNN-slug`. A new number is on disk before anything bears it, so no crash loses it, and
 * no other project gets it even when its branch is gone. Callers take turns.
 */
export async function reserveDirectory(
  feature: Feature,
  branches: Branches,
  ledger: string,
): Promise<string> {
  await mkdir(ledger, { recursive: true });
  const reserved = new Map<string, string>();
  for (const name of await readdir(ledger)) reserved.set(name, await readFile(join(ledger, name), 'utf8'));
  const known = feature.directory ?? reserved.get(feature.id);
  if (known) return known;

  const { local, here, atRemote } = branches;
  const tracked = await local.objects.refsUnder('refs/remotes');
  const folders = [
    ...[...reserved.values()].map((directory) => posix.basename(directory)),
    ...(await specsIn(branches, [...here.values(), ...atRemote.values(), ...tracked.values()])),
    ...(await readdir(join(local.root, local.prefix, 'specs')).catch(() => [])),
  ];
  // A branch such as `482-fix-login` may be named after a ticket, so it takes its own number and no others.
  const ofBranches = new Set(
    numbersOf([...here.keys(), ...atRemote.keys(), ...tracked.keys()].map((name) => posix.basename(name))),
  );
  let number = Math.max(0, ...numbersOf(folders)) + 1;
  while (ofBranches.has(number)) number++;

  const directory = packDirectory({ ...feature, number });
  await writeFile(`${ledger}.draft`, directory, { flush: true });
  await rename(`${ledger}.draft`, join(ledger, feature.id));
  return directory;
}

/** Most branches have the same `specs`, so each different one is listed once. */
async function specsIn({ store, local }: Branches, commits: string[]): Promise<string[]> {
  const input = commits.map((commit) => `${commit}:${posix.join(local.prefix, 'specs')}\n`).join('');
  const found = await store.git.line(['cat-file', '--batch-check=%(objecttype) %(objectname)'], { input });
  const names = new Set<string>();
  for (const tree of new Set(found.match(/(?<=^tree )\w+$/gm))) {
    for (const name of await store.git.records(['ls-tree', '-z', '--name-only', tree])) names.add(name);
  }
  return [...names];
}
