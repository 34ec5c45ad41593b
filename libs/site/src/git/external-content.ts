import { createHash } from 'node:crypto';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { SiteFailure } from '../site-failure.js';
import { hasDigest, MAX_POINTER_BYTES, pointedDigest } from './lfs.js';
import { LocalRepository } from './local-repository.js';
import { isRegular, SUBMODULE, type Entries } from './object-reader.js';
import type { Edits, ObjectStore } from './object-store.js';
import { TreeRules } from './tree-rules.js';

/** Fills in what a tree only points at, submodules and LFS files, from the person's local copy. */
export class ExternalContent {
  private readonly blobsByDigest = new Map<string, string>();

  constructor(private readonly store: ObjectStore) {}

  async expand(tree: string, local: LocalRepository): Promise<string> {
    const entries = await this.store.entries(tree);
    const edits = await this.lfsFiles(entries, local);
    for (const [path, { mode, id }] of entries) {
      if (mode !== SUBMODULE) continue;
      edits.set(path, undefined);
      for (const [inner, entry] of await this.submodule(join(local.root, path), id)) {
        edits.set(`${path}/${inner}`, entry);
      }
    }
    return this.store.writeTree(tree, edits);
  }

  private async submodule(folder: string, revision: string): Promise<Entries> {
    const slot = `submodule-${createHash('sha256').update(folder).digest('hex')}`;
    const fetched = existsSync(join(folder, '.git'))
      ? await this.store.fetch(this.store.transport(folder), { source: folder, revision, slot })
      : undefined;
    if (!fetched?.commit) {
      const remedy = 'Run `git submodule update --init --recursive`, then retry.';
      const message = `The submodule ${folder} lacks the commit that the site uses. ${remedy}`;
      throw new SiteFailure('submodule_missing', message, fetched?.stderr);
    }
    const [tree, local] = await Promise.all([this.store.treeOf(revision), LocalRepository.open(folder)]);
    return this.store.entries(await this.expand(tree, local));
  }

  private async lfsFiles(entries: Entries, local: LocalRepository): Promise<Edits> {
    const filters = await (await TreeRules.of(this.store, entries)).filters([...entries.keys()]);
    const files = [...filters].flatMap(([path, filter]) => {
      const entry = entries.get(path);
      return filter === 'lfs' && entry && isRegular(entry) ? [{ path, ...entry }] : [];
    });
    const edits: Edits = new Map();
    if (files.length === 0) return edits;
    const sizes = await this.store.sizesOf(files);
    const small = files.filter((_, index) => Number(sizes[index]) <= MAX_POINTER_BYTES);
    for (const { path, mode, content } of await this.store.withContent(small)) {
      const digest = pointedDigest(content);
      if (digest) edits.set(path, { mode, id: await this.lfsBlob(digest, path, local) });
    }
    return edits;
  }

  private async lfsBlob(digest: string, path: string, local: LocalRepository): Promise<string> {
    const known = this.blobsByDigest.get(digest);
    if (known) return known;
    const stored = join(local.commonDir, 'lfs/objects', digest.slice(0, 2), digest.slice(2, 4), digest);
    for (const file of [stored, join(local.root, path)]) {
      if (!(await hasDigest(file, digest))) continue;
      const id = await this.store.git.line(['hash-object', '-w', '--no-filters', '--', file]);
      this.blobsByDigest.set(digest, id);
      return id;
    }
    const remedy = `Run \`git lfs pull\` in ${local.root}, then retry.`;
    throw new SiteFailure('lfs_missing', `${path} is kept in Git LFS and has not been downloaded. ${remedy}`);
  }
}
