import { mkdir, readdir, readFile, rename, writeFile } from 'node:fs/promises';
import { join, posix } from 'node:path';
import type { Branches } from '#codebase';
import type { Feature } from '#domain';
import { packDirectory } from '#render';

/** `007-search`, but not a year, as in `2027-roadmap`. */
const NUMBERED = /^(?!(?:19|20)\d\d)(\d{3,4})-/;
const isFileName = (name: string) => /\.[a-z]\w*$/i.test(name);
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
  const inSpecs = [
    ...[...reserved.values()].map((directory) => posix.basename(directory)),
    ...(await specsIn(branches, [...here.values(), ...atRemote.values(), ...tracked.values()])),
    ...(await readdir(join(local.root, local.prefix, 'specs')).catch(() => [])),
  ];
  const branchNames = [...here.keys(), ...atRemote.keys(), ...tracked.keys()].map((name) =>
    posix.basename(name),
  );
  // A branch such as `482-fix-login`, or a file such as `404-page.spec.ts`, takes its own number and no others.
  const taken = new Set(numbersOf([...branchNames, ...inSpecs]));
  let number = Math.max(0, ...numbersOf(inSpecs.filter((name) => !isFileName(name)))) + 1;
  while (taken.has(number)) number++;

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
