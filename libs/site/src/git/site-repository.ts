import { readFile, realpath, writeFile } from 'node:fs/promises';
import { join, relative, resolve } from 'node:path';
import { listed } from '#domain';
import type { Site } from '#settings';
import { SiteFailure } from '../site-failure.js';
import { addEntry, type ChangelogEntry } from './changelog.js';
import { checkOut } from './checkout.js';
import { ExternalContent } from './external-content.js';
import { fastForward } from './fast-forward.js';
import { runHooks, type HookRunner } from './hooks.js';
import { LocalRepository } from './local-repository.js';
import { mergeTrees } from './merge.js';
import { FILE } from './object-reader.js';
import { ObjectStore, type NewCommit } from './object-store.js';
import { Remote } from './remote.js';
import { isInScope, isWithin, leadsOutside, toRepositoryPath, toSitePath } from './scope.js';
import { uncommitted } from './uncommitted.js';
import { Unstoppable } from './unstoppable.js';
import { FileTree } from './workspace/file-tree.js';
import { Workspace } from './workspace/workspace.js';
import { WorkspaceRefusal } from './workspace/workspace-refusal.js';

const MAX_DIFF_BYTES = 1_000_000;

/**
 * A site's git repository. All work happens on trees in a private copy; only `land` and `pushBranch`
 * write anywhere else. Paths are relative to the site's folder, and trees are of the whole repository.
 */
export class SiteRepository {
  /** The site's folder within the repository: `''` or `web/site`. */
  readonly prefix: string;
  private readonly changelog: string;
  private readonly unstoppable: Unstoppable;
  private readonly external: ExternalContent;
  private readonly remote?: Remote;

  private constructor(
    private readonly site: Site,
    private readonly local: LocalRepository,
    private readonly store: ObjectStore,
    remoteTimeoutMs: number,
  ) {
    this.prefix = local.prefix;
    this.changelog = toRepositoryPath(local.prefix, site.changelog);
    this.unstoppable = new Unstoppable(store.folder);
    this.external = new ExternalContent(store);
    if (site.remote) this.remote = new Remote(site.remote, local, store, this.unstoppable, remoteTimeoutMs);
    if (leadsOutside(site.changelog.startsWith('/') ? site.changelog : this.changelog)) {
      throw this.badChangelog('lies outside the repository');
    }
  }

  static async open(site: Site, privateDir: string, { remoteTimeoutMs = 120_000 } = {}) {
    const local = await LocalRepository.open(site.path);
    const store = await ObjectStore.open(resolve(privateDir), local.objectFormat);
    return new SiteRepository(site, local, store, remoteTimeoutMs);
  }

  /** The uncommitted work that a task must not run over. */
  async dirtyFiles(): Promise<string[]> {
    await this.unstoppable.settled();
    const { root } = this.local;
    const target = await realpath(join(root, this.changelog)).catch(() => join(root, this.changelog));
    const changelogs = [this.changelog, relative(root, target)].filter((path) => !leadsOutside(path));
    const changes = await uncommitted(await this.local.withoutFilters(), [this.prefix || '.', ...changelogs]);
    const dirty = changes.flatMap(({ path, isUntracked }) => {
      const inSite = toSitePath(this.prefix, path);
      const isLooseMedia = isUntracked && isWithin(this.site.media, inSite);
      return changelogs.includes(path) || (isInScope(this.site, inSite) && !isLooseMedia) ? [inSite] : [];
    });
    return [...new Set(dirty)].sort();
  }

  /**
   * The branch that tasks land on. Unless the entry names one, it is the first one seen checked out, for as long
   * as that exists: a person who switches to unfinished work must not have it published.
   */
  async branch(): Promise<string> {
    if (this.site.branch !== undefined) return this.site.branch;
    const record = join(this.store.folder, 'branch');
    const pinned = await readFile(record, 'utf8').catch(() => '');
    const current = (await this.local.checkedOutRef())?.replace(/^refs\/heads\//, '');
    if (pinned && (pinned === current || (await this.local.commitAt(`refs/heads/${pinned}`)))) return pinned;
    if (current === undefined) {
      const remedy = "Check one out, or name it as the site's branch.";
      throw new SiteFailure('detached_head', `No branch is checked out in ${this.local.root}. ${remedy}`);
    }
    await writeFile(record, current, { flush: true });
    return current;
  }

  /** The commit that a task starts from, copied into the private repository. */
  async tip(): Promise<string> {
    await this.unstoppable.settled();
    const branch = await this.branch();
    const tip = await (this.remote ? this.remote.fetch(branch) : this.localTip(branch));
    if (this.prefix && !(await this.store.resolve(`${tip}:${this.prefix}`))) {
      throw new SiteFailure(
        'no_commit',
        `The branch ${branch} has nothing in ${this.prefix}. Commit the site.`,
      );
    }
    return tip;
  }

  treeOf(commitOrTree: string): Promise<string> {
    return this.store.treeOf(commitOrTree);
  }

  parentOf(commit: string): Promise<string> {
    return this.store.parentOf(commit);
  }

  contains(tip: string, commit: string): Promise<boolean> {
    return this.store.contains(tip, commit);
  }

  async workspace(commitOrTree: string): Promise<Workspace> {
    const [tree, excludes] = await Promise.all([this.treeOf(commitOrTree), this.local.personalExcludes()]);
    return Workspace.open({ site: this.site, prefix: this.prefix, store: this.store, tree, excludes });
  }

  /** The tree of `onto` with the change applied, but for the changelog. Swap `from` and `to` to undo one. */
  async merge(change: { from: string; to: string }, onto: string): Promise<string> {
    const [base, to, ours] = await Promise.all([
      this.treeOf(change.from),
      this.treeOf(change.to),
      this.treeOf(onto),
    ]);
    const { path } = await this.changelogIn(to);
    const theirs = await this.store.writeTree(
      to,
      new Map([[path, (await this.store.entries(base)).get(path)]]),
    );
    const merged = await mergeTrees(this.store, { base, ours, theirs });
    if ('tree' in merged) return merged.tree;
    const files = listed(
      merged.conflicts.map((file) => toSitePath(this.prefix, file)),
      10,
    );
    const remedy = 'Send a new brief, which will start from the site as it is now.';
    throw new SiteFailure('conflict', `Later changes to ${files} collide with this one. ${remedy}`);
  }

  async changedFiles(from: string, to: string): Promise<string[]> {
    return (await this.store.changedPaths(from, to)).map((path) => toSitePath(this.prefix, path));
  }

  async diff(from: string, to: string): Promise<string> {
    const args = ['diff-tree', '-p', '-M', '--no-ext-diff', '--no-textconv', '--end-of-options', from, to];
    const diff = await this.store.git.bytes(args, { maxBytes: MAX_DIFF_BYTES });
    if (diff.length <= MAX_DIFF_BYTES) return diff.toString();
    return `${diff.toString('utf8', 0, MAX_DIFF_BYTES)}\n[The diff is clipped here, at 1 MB.]\n`;
  }

  async withChangelogEntry(tree: string, entry: ChangelogEntry): Promise<string> {
    const base = await this.treeOf(tree);
    const { path, file } = await this.changelogIn(base);
    const existing = file && (await this.store.blob(file.id));
    const id = await this.store.writeBlob(addEntry(existing, entry, this.site));
    return this.store.writeTree(base, new Map([[path, { mode: file?.mode ?? FILE, id }]]));
  }

  commit(commit: NewCommit): Promise<string> {
    return this.store.commit(commit);
  }

  /** Makes `directory` hold this tree and nothing else but its `node_modules` folders. */
  async checkout(tree: string, directory: string): Promise<void> {
    const expanded = await this.external.expand(await this.treeOf(tree), this.local);
    await checkOut(this.store, expanded, resolve(directory));
  }

  /** A hook may rewrite files in `directory`, so check the tree out again before building from it. */
  runHooks(commit: string, directory: string, run: HookRunner): Promise<void> {
    const { local, store } = this;
    return runHooks({
      local,
      store,
      branch: () => this.branch(),
      commit,
      directory: resolve(directory),
      run,
    });
  }

  /** Safe to repeat: a commit that the branch already has is `landed`. */
  async land(commit: string): Promise<'landed' | 'moved'> {
    const { local, store, unstoppable, remote } = this;
    await unstoppable.settled();
    const branch = await this.branch();
    return remote ? remote.land(commit, branch) : fastForward({ local, store, unstoppable, branch, commit });
  }

  /** Without a remote there is nothing to do. */
  async pushBranch(commit: string, branch: string): Promise<void> {
    await this.remote?.push(commit, branch);
  }

  private async localTip(branch: string): Promise<string> {
    const { root, commonDir } = this.local;
    const revision = await this.local.commitAt(`refs/heads/${branch}`);
    if (!revision) {
      const remedy = "Commit the site there, or correct the site's branch.";
      throw new SiteFailure('no_commit', `The branch ${branch} has no commit in ${root}. ${remedy}`);
    }
    const wanted = { source: commonDir, revision, slot: 'local' };
    const { commit, stderr } = await this.store.fetch(this.store.transport(root), wanted);
    if (commit) return commit;
    const remedy = 'Check it with `git fsck`. A partial clone needs its missing objects fetched first.';
    throw new SiteFailure(
      'unreadable_repository',
      `The history in ${root} cannot be read. ${remedy}`,
      stderr,
    );
  }

  /** Where the changelog really is in this tree, since its path may pass through a link. */
  private async changelogIn(tree: string) {
    const files = await FileTree.of(this.store, tree);
    try {
      const { path } = files.locate(this.changelog);
      if (files.isFolder(path)) throw new WorkspaceRefusal('It is a folder.');
      return { path, file: files.get(path) };
    } catch (error) {
      throw error instanceof WorkspaceRefusal
        ? this.badChangelog('cannot be a file of the repository')
        : error;
    }
  }

  private badChangelog(fault: string): SiteFailure {
    const message = `The changelog ${this.site.changelog} ${fault}. Give the site another changelog path.`;
    return new SiteFailure('bad_changelog', message);
  }
}
