import type { Git } from './git.js';

export const FILE = '100644';
export const LINK = '120000';
export const SUBMODULE = '160000';

export interface Entry {
  mode: string;
  id: string;
}
export type Entries = ReadonlyMap<string, Entry>;

export const isRegular = ({ mode }: Entry): boolean => mode.startsWith('100');

/** The objects of a repository, which it never writes to. */
export class ObjectReader {
  private lastListing?: { tree: string; entries: Entries };

  constructor(readonly git: Git) {}

  resolve(revision: string): Promise<string | undefined> {
    return this.git.optionalLine(['rev-parse', '--verify', '--quiet', '--end-of-options', revision]);
  }

  /** Commits by the rest of their ref's name. */
  async refsUnder(folder: string): Promise<Map<string, string>> {
    const lines = await this.git.line(['for-each-ref', '--format=%(objectname) %(refname)', `${folder}/`]);
    const refs = [...lines.matchAll(/^(\w+) (.+)$/gm)];
    return new Map(refs.map(([, commit = '', ref = '']) => [ref.slice(folder.length + 1), commit]));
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

  /** In bytes, in the order given. */
  async sizesOf(items: { id: string }[]): Promise<number[]> {
    if (items.length === 0) return [];
    const input = items.map(({ id }) => `${id}\n`).join('');
    const sizes = await this.git.line(['cat-file', '--batch-check=%(objectsize)', '--buffer'], { input });
    return sizes.split('\n').map(Number);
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
      if (Number.isNaN(size)) throw new Error(`The repository has no object ${item.id}.`);
      offset = start + size + 1;
      return { ...item, content: output.subarray(start, start + size) };
    });
  }
}
