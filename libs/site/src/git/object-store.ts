import { randomUUID } from 'node:crypto';
import { mkdir, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { ensureFolder, textOrEmpty } from './files.js';
import { Git, nulTerminated, WITHOUT_PERSONAL_SETTINGS, type GitResult } from './git.js';
import { inTurn } from './in-turn.js';
import type { LocalRepository } from './local-repository.js';
import { type Entry, ObjectReader } from './object-reader.js';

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

/**
 * A private repository. It holds copies and is never collected, so that every tree and commit
 * it has handed out stays whole without a ref.
 */
export class ObjectStore extends ObjectReader {
  readonly gitDir: string;

  private constructor(
    readonly folder: string,
    readonly objectFormat: string,
  ) {
    const gitDir = join(folder, 'repository.git');
    super(
      new Git(folder, { ...WITHOUT_PERSONAL_SETTINGS, GIT_DIR: gitDir }, [
        ['core.attributesFile', '/dev/null'],
        ['core.precomposeUnicode', 'false'],
      ]),
    );
    this.gitDir = gitDir;
  }

  static async open(folder: string, objectFormat: string): Promise<ObjectStore> {
    const store = new ObjectStore(folder, objectFormat);
    await mkdir(join(folder, 'indexes'), { recursive: true });
    await ensureFolder(store.gitDir, (draft) => store.initialise(draft, '--bare'));
    return store;
  }

  /** One that copies nothing. The lender may drop objects, so it serves one job and is then removed. */
  static async borrowing(folder: string, { commonDir, objectFormat }: LocalRepository): Promise<ObjectStore> {
    const store = await ObjectStore.open(folder, objectFormat);
    await writeFile(join(store.gitDir, 'objects/info/alternates'), `${join(commonDir, 'objects')}\n`);
    const shallow = await textOrEmpty(join(commonDir, 'shallow'));
    if (shallow) await writeFile(join(store.gitDir, 'shallow'), shallow);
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

  /** Gives another repository a commit's objects, less those of the commits that it has. */
  async copyTo(target: Git, commit: string, present: string[]): Promise<GitResult> {
    const input = [commit, ...present.map((other) => `^${other}`), ''].join('\n');
    const pack = await this.git.bytes(['pack-objects', '--quiet', '--revs', '--stdout'], { input });
    return target.attempt(['unpack-objects', '-q'], { input: pack });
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
      return await git.line(['write-tree', '--missing-ok']);
    } finally {
      await rm(index, { force: true });
    }
  }

  commit(
    { tree, parent, message, author, at }: Omit<NewCommit, 'parent'> & { parent?: string },
    email = IDENTITY.email,
  ) {
    const date = `@${Math.floor(at.getTime() / 1000)} +0000`;
    const name = author.replace(/[\p{Cc}<>]+/gu, ' ');
    const git = this.git.with({
      // Git rejects a name that is all punctuation.
      GIT_AUTHOR_NAME: /[^\s.,:;"'\\]/.test(name) ? name : IDENTITY.name,
      GIT_AUTHOR_EMAIL: email,
      GIT_AUTHOR_DATE: date,
      GIT_COMMITTER_NAME: IDENTITY.name,
      GIT_COMMITTER_EMAIL: email,
      GIT_COMMITTER_DATE: date,
    });
    const input = `${message.replaceAll('\0', '').trim()}\n`;
    return git.line(['commit-tree', ...(parent ? ['-p', parent] : []), tree], { input });
  }
}
