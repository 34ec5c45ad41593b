import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { listed } from '#domain';
import type { Site } from '#settings';
import { SiteBuilder, SiteRepository } from '#site';

export interface ScratchSite {
  repository: SiteRepository;
  builder: SiteBuilder;
  /** The commit that a task would start from. */
  tip: string;
}

/** Opens a site as the web designer does, but in a folder of its own, so it is safe beside a running Mutirão. */
export async function withScratchSite<Result>(
  site: Site,
  dataDir: string,
  use: (scratch: ScratchSite) => Promise<Result>,
): Promise<Result> {
  const folder = await mkdtemp(join(tmpdir(), 'mutirao-site-'));
  try {
    const repository = await SiteRepository.open(site, join(folder, 'git'));
    const builder = new SiteBuilder(site, join(folder, 'build'), repository, [dataDir]);
    return await use({ repository, builder, tip: await repository.tip() });
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}

export async function uncommittedWarning({ repository }: ScratchSite): Promise<string | undefined> {
  const dirty = await repository.dirtyFiles();
  if (dirty.length === 0) return undefined;
  return `Briefs will fail until these are committed or stashed: ${listed(dirty, 10)}.`;
}
