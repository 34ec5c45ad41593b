import { randomUUID } from 'node:crypto';
import { readdir, readFile } from 'node:fs/promises';
import { join, relative } from 'node:path';
import { inspectBuild } from '#site';
import type { ScratchSite } from './scratch-site.js';

export interface Trial {
  pages: number;
  /** The file of the built site in which a changelog entry shows, if any does. */
  changelogFile?: string;
}

/** Builds the branch with a marked changelog entry, which is never committed, and looks for the mark. */
export async function tryBuild(
  { repository, builder, tip }: ScratchSite,
  signal: AbortSignal,
): Promise<Trial> {
  const mark = randomUUID();
  const tree = await repository.withChangelogEntry(tip, { author: 'Trial', summary: mark, at: new Date() });
  const { directory } = await builder.build(tree, signal);
  const { pages } = await inspectBuild(directory);
  return { pages: pages.length, changelogFile: await fileHolding(mark, directory) };
}

async function fileHolding(text: string, directory: string): Promise<string | undefined> {
  for (const entry of await readdir(directory, { recursive: true, withFileTypes: true })) {
    if (!entry.isFile() || !/\.(html?|md)$/i.test(entry.name)) continue;
    const file = join(entry.parentPath, entry.name);
    if ((await readFile(file)).includes(text)) return relative(directory, file);
  }
  return undefined;
}
