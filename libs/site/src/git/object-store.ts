import { randomUUID } from 'node:crypto';
import { mkdir, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { ensureFolder } from './files.js';
import { Git, nulTerminated, WITHOUT_PERSONAL_SETTINGS, type GitResult } from './git.js';
import { inTurn } from './in-turn.js';

export const FILE = '100644';
export const LINK = '120000';
export const SUBMODULE = '160000';

export interface Entry {
  mode: string;
  id: string;
}
export type Entries = ReadonlyMap<string, Entry>;
/** By path; `undefined` removes one. */
export type Edits = Map<string, Entry | undefined>;

export interface NewCommit {
  tree: string;
  parent: string;
  message: string;
  author: string;
  at: Date;
}

export const IDENTITY = { name: 'Mutirão', email: 'web-designer@mutirao.invalid' };

export const isRegular = ({ mode }: Entry): boolean => mode.startsWith('100');

/**
 * The private repository. It holds copies, never borrows objects, and is never collected, so that
 * every tree and commit it has handed out stays whole without a ref.
 */
export class ObjectStore {
  readonly gitDir: string;
  readonly git: Git;
  private lastListing?: { tree: string; entries: Entries };

  private constructor(
    readonly folder: string,
    readonly objectFormat: string,
  ) {
    this.gitDir = join(folder, 'repository.git');
    this.git = new Git(folder, { ...WITHOUT_PERSONAL_SETTINGS, GIT_DIR: this.gitDir }, [
      ['core.attributesFile', '/dev/null'],
      ['core.precomposeUnicode', 'false'],
    ]);
  }

  static async open(folder: string, objectFormat: string): Promise<ObjectStore> {
    const store = new ObjectStore(folder, objectFormat);
    await mkdir(join(folder, 'indexes'), { recursive: true });
    await ensureFolder(store.gitDir, (draft) => store.initialise(draft, '--bare'));
    return store;
  }

  async initialise(folder: string, option: string): Promise<void> {
    const args = ['init', '--quiet', '--template=', `--object-format=${this.objectFormat}`, option];
    await new Git(folder, WITHOUT_PERSONAL_SETTINGS).bytes(args);
  }

  /** Unlike `git`, it reads the person's global settings, which say whom to trust and how to sign in. */
  transport(cwd: string): Git {
    return new Git(cwd, { GIT_DIR: this.gitDir });
  }

  /** Copies a commit and its history. The ref named `slot` lets the next fetch copy only what is new. */
  fetch(
    git: Git,
    { source, revision, slot }: { source: string; revision: string; slot: string },
    timeoutMs?: number,
  ): Promise<GitResult & { commit?: string }> {
    const ref = `refs/fetched/${slot}`;
    return inTurn(this.gitDir, async () => {
      if (!revision.startsWith('refs/') && (await this.resolve(ref)) === revision) {
        return { code: 0, stdout: Buffer.alloc(0), stderr: '', commit: revision };
      }
      // It is our turn, so any lock was left by a crash.
      const locks = [ref, 'shallow', 'packed-refs'].map((name) => join(this.gitDir, `${name}.lock`));
      await Promise.all(locks.map((lock) => rm(lock, { force: true })));
      const options = ['--quiet', '--no-tags', '--no-prune', '--no-write-fetch-head', '--update-shallow'];
      const result = await git
        .with({}, [
          ['protocol.version', '2'],
          ['fetch.writeCommitGraph', 'false'],
        ])
        .attempt(['fetch', ...options, '--', source, `+${revision}:${ref}`], { timeoutMs });
      return { ...result, commit: result.code === 0 ? await this.resolve(ref) : undefined };
    });
  }

  resolve(revision: string): Promise<string | undefined> {
    return this.git.optionalLine(['rev-parse', '--verify', '--quiet', '--end-of-options', revision]);
  }

  treeOf(commitOrTree: string): Promise<string> {
    return this.git.line(['rev-parse', '--verify', '--end-of-options', `${commitOrTree}^{tree}`]);
  }

  parentOf(commit: string): Promise<string> {
    return this.git.line(['rev-parse', '--verify', '--end-of-options', `${commit}^`]);
  }

  async contains(tip: string, commit: string): Promise<boolean> {
    return (await this.git.attempt(['merge-base', '--is-ancestor', '--', commit, tip])).code === 0;
  }

  async entries(tree: string): Promise<Entries> {
    if (this.lastListing?.tree === tree) return this.lastListing.entries;
    const entries = new Map<string, Entry>();
    for (const record of await this.git.records(['ls-tree', '-r', '-z', tree])) {
      const tab = record.indexOf('\t');
      const id = record.slice(record.lastIndexOf(' ', tab) + 1, tab);
      entries.set(record.slice(tab + 1), { mode: record.slice(0, 6), id });
    }
    this.lastListing = { tree, entries };
    return entries;
  }

  /** `filter` is git's: `A` for added paths alone, `D` for deleted ones. */
  changedPaths(from: string, to: string, filter = 'ADMT'): Promise<string[]> {
    const options = ['-r', '-z', '--name-only', '--no-renames', `--diff-filter=${filter}`];
    return this.git.records(['diff-tree', ...options, '--end-of-options', from, to]);
  }

  blob(id: string): Promise<Buffer> {
    return this.git.bytes(['cat-file', 'blob', id]);
  }

  /** Each item with its content, read by one process. */
  async withContent<T extends { id: string }>(items: T[]): Promise<(T & { content: Buffer })[]> {
    if (items.length === 0) return [];
    const input = items.map(({ id }) => `${id}\n`).join('');
    const output = await this.git.bytes(['cat-file', '--batch=%(objectsize)', '--buffer'], { input });
    let offset = 0;
    return items.map((item) => {
      const start = output.indexOf('\n', offset) + 1;
      const size = Number(output.toString('latin1', offset, start));
      if (Number.isNaN(size)) throw new Error(`The private repository has no object ${item.id}.`);
      offset = start + size + 1;
      return { ...item, content: output.subarray(start, start + size) };
    });
  }

  writeBlob(content: string | Uint8Array): Promise<string> {
    return this.git.line(['hash-object', '-w', '--no-filters', '--stdin'], { input: content });
  }

  async writeTree(base: string, edits: Edits): Promise<string> {
    if (edits.size === 0) return base;
    // An index of its own for each call, so that no crash leaves a lock in the way of the next.
    const index = join(this.folder, 'indexes', randomUUID());
    const git = this.git.with({ GIT_INDEX_FILE: index });
    const removed = { mode: '0', id: '0'.repeat(base.length) };
    const records = [...edits]
      .sort(([, a], [, b]) => Number(a !== undefined) - Number(b !== undefined))
      .map(([path, { mode, id } = removed]) => `${mode} ${id}\t${path}`);
    try {
      await git.bytes(['read-tree', base]);
      await git.bytes(['update-index', '-z', '--index-info'], { input: nulTerminated(records) });
      return await git.line(['write-tree']);
    } finally {
      await rm(index, { force: true });
    }
  }

  commit({ tree, parent, message, author, at }: Omit<NewCommit, 'parent'> & { parent?: string }) {
    const date = `@${Math.floor(at.getTime() / 1000)} +0000`;
    const name = author.replace(/[\p{Cc}<>]+/gu, ' ');
    const git = this.git.with({
      // Git rejects a name that is all punctuation.
      GIT_AUTHOR_NAME: /[^\s.,:;"'\\]/.test(name) ? name : IDENTITY.name,
      GIT_AUTHOR_EMAIL: IDENTITY.email,
      GIT_AUTHOR_DATE: date,
      GIT_COMMITTER_NAME: IDENTITY.name,
      GIT_COMMITTER_EMAIL: IDENTITY.email,
      GIT_COMMITTER_DATE: date,
    });
    const input = `${message.replaceAll('\0', '').trim()}\n`;
    return git.line(['commit-tree', ...(parent ? ['-p', parent] : []), tree], { input });
  }
}
