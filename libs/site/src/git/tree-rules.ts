import { createHash } from 'node:crypto';
import { mkdir, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { ensureFolder } from './files.js';
import { nulTerminated, type Git } from './git.js';
import { isRegular, type Entries } from './object-reader.js';
import type { ObjectStore } from './object-store.js';

const RULE_FILE = /(^|\/)\.git(ignore|attributes)$/;
const CLIMBS = /(^|\/)(\.\.|\.git)\//i;

/** What a tree's .gitignore and .gitattributes files say. Git reads them only from disk, so they are copied out. */
export class TreeRules {
  private constructor(
    private readonly git: Git,
    readonly digest: string,
    private readonly namesFilters: boolean,
  ) {}

  static async of(store: ObjectStore, entries: Entries, personalExcludes = ''): Promise<TreeRules> {
    const files = [];
    for (const [path, entry] of entries) {
      if (RULE_FILE.test(path) && !CLIMBS.test(path) && isRegular(entry)) files.push({ path, id: entry.id });
    }
    const digest = createHash('sha256')
      .update(JSON.stringify([files, personalExcludes]))
      .digest('hex');
    const folder = join(store.folder, 'rules', digest);
    const contents = await store.withContent(files);
    await ensureFolder(folder, async (draft) => {
      await mkdir(join(draft, 'tree'));
      await writeFile(join(draft, 'excludes'), personalExcludes);
      for (const { path, content } of contents) {
        await mkdir(dirname(join(draft, 'tree', path)), { recursive: true });
        await writeFile(join(draft, 'tree', path), content);
      }
    });
    const git = store.git
      .inWorkTree(join(folder, 'tree'))
      .with({}, [['core.excludesFile', join(folder, 'excludes')]]);
    const namesFilters = contents.some(({ content }) => content.includes('filter='));
    return new TreeRules(git, digest, namesFilters);
  }

  async ignored(paths: string[]): Promise<Set<string>> {
    // The leading "./" keeps a name that starts with a colon from being read as a pathspec's magic.
    const input = nulTerminated(paths.map((path) => `./${path}`));
    const matches = await this.git.records(['check-ignore', '--no-index', '-z', '--stdin'], { input });
    return new Set(matches.map((path) => path.slice(2)));
  }

  filters(paths: string[]): Promise<Map<string, string>> {
    return this.git.filtersOf(this.namesFilters ? paths : []);
  }

  /** Stores a new file with the line endings that `git add` would give it. */
  writeBlob(path: string, content: Uint8Array): Promise<string> {
    return this.git.line(['hash-object', '-w', '--stdin', `--path=${path}`], { input: content });
  }
}
