import { createHash, randomUUID } from 'node:crypto';
import { existsSync } from 'node:fs';
import { mkdir, readdir, readlink, rename, stat, symlink, utimes } from 'node:fs/promises';
import { basename, dirname, join, relative } from 'node:path';
import type { Site } from '#settings';
import { SiteFailure } from '../../site-failure.js';
import { remove } from '../../git/files.js';
import type { Layout } from './layout.js';

export interface Built {
  tree: string;
  directory: string;
  /** Spent in the site's own install and build; 0 when it was already built. */
  ms: number;
}

const NEWEST_KEPT = 3;

const treeOf = (name: string) => name.replace(/-[^-]*$/, '');

/** Finished builds, which never change. Each appears and disappears by a rename, so it is whole or absent. */
export class BuildStore {
  private readonly recipe: string;

  constructor(
    { build, install, output, buildEnv }: Site,
    private readonly layout: Layout,
  ) {
    // Part of each build's name, so that a changed entry is not answered with what the old one built.
    const settings = JSON.stringify([build, install, output, buildEnv]);
    this.recipe = createHash('sha256').update(settings).digest('hex').slice(0, 8);
  }

  /** A tree that is built afresh gets an edition, since a finished build never changes. */
  pathOf(tree: string, edition = ''): string {
    if (!/^\w[\w-]*$/.test(tree)) throw new Error(`"${tree}" is not the id of a tree`);
    return join(this.layout.builds, `${tree}-${this.recipe}${edition}`);
  }

  /** Whether the tree is built. If so, it counts among the newest again. */
  async reuse(tree: string): Promise<boolean> {
    if (!existsSync(this.pathOf(tree))) return false;
    await utimes(this.pathOf(tree), new Date(), new Date());
    return true;
  }

  /** `fill` creates the folder that it is given. */
  async add(directory: string, fill: (folder: string) => Promise<void>): Promise<void> {
    await mkdir(this.layout.builds, { recursive: true });
    const unfinished = this.temporaryPath();
    try {
      await fill(unfinished);
      await rename(unfinished, directory);
      await utimes(directory, new Date(), new Date());
    } finally {
      await remove(unfinished);
    }
  }

  requireKept({ directory }: Built): void {
    if (existsSync(directory)) return;
    throw new SiteFailure('publish_failed', 'That build is no longer kept. Build the site again.');
  }

  async goLive(built: Built): Promise<void> {
    this.requireKept(built);
    const link = this.temporaryPath();
    await symlink(relative(dirname(this.layout.live), built.directory), link);
    await rename(link, this.layout.live);
  }

  async live(): Promise<Built | undefined> {
    const name = basename(await readlink(this.layout.live).catch(() => ''));
    const directory = join(this.layout.builds, name);
    return name && existsSync(directory) ? { tree: treeOf(name), directory, ms: 0 } : undefined;
  }

  async prune(keep: string[]): Promise<void> {
    const { builds } = this.layout;
    const names = existsSync(builds) ? await readdir(builds) : [];
    for (const name of names.filter((name) => name.startsWith('.'))) await remove(join(builds, name));

    const finished = await Promise.all(
      names
        .filter((name) => !name.startsWith('.'))
        .map(async (name) => ({ name, usedAt: (await stat(join(builds, name))).mtimeMs })),
    );
    const live = await this.live();
    for (const { name } of finished.sort((a, b) => b.usedAt - a.usedAt).slice(NEWEST_KEPT)) {
      if (join(builds, name) === live?.directory || keep.includes(treeOf(name))) continue;
      const doomed = this.temporaryPath();
      await rename(join(builds, name), doomed);
      await remove(doomed);
    }
  }

  private temporaryPath(): string {
    return join(this.layout.builds, `.${randomUUID()}`);
  }
}
