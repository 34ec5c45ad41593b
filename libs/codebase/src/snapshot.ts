import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import {
  FileTree,
  isWithin,
  type LocalRepository,
  ObjectStore,
  tidy,
  TreeReader,
  TreeRules,
  unlessRefused,
  Visibility,
  WorkspaceRefusal,
} from '#site';
import { asUnreadable, unreachable } from './failure.js';
import { maskSecrets } from './mask-secrets.js';

/** A codebase may be one folder of a repository, and then no link leads out of that folder. */
class FolderVisibility extends Visibility {
  override isHidden(path: string): boolean {
    return (this.prefix !== '' && !isWithin(this.prefix, path)) || super.isHidden(path);
  }
}

/**
 * A codebase at one commit, as a model may see it. It reads the repository's objects where they lie, and
 * never its working tree. A call throws `WorkspaceRefusal` for a bad request, or else `CodebaseFailure`.
 */
export class Snapshot {
  private constructor(
    readonly id: string,
    readonly commit: string,
    private readonly visibility: Visibility,
    private readonly reader: TreeReader,
  ) {}

  static async open(id: string, local: LocalRepository, commit: string): Promise<Snapshot> {
    const { objects, prefix } = local;
    // Git reads ignore rules only from disk.
    const scratch = await mkdtemp(join(tmpdir(), 'mutirao-codebase-'));
    try {
      const [entries, store, excludes] = await Promise.all([
        objects.entries(commit),
        ObjectStore.borrowing(scratch, local),
        local.personalExcludes(),
      ]);
      const rules = await TreeRules.of(store, entries, excludes);
      const paths = [...entries.keys()].filter((path) => prefix === '' || isWithin(prefix, path));
      const [ignored, files] = await Promise.all([rules.ignored(paths), FileTree.of(objects, commit)]);
      if (!files.isFolder(prefix)) {
        const remedy = new Error(
          `${prefix} is not in the branch's last commit. Commit it, or correct the path.`,
        );
        throw unreachable(id, 'has no committed files', remedy);
      }
      const visibility = new FolderVisibility(prefix, files, ignored);
      return new Snapshot(id, commit, visibility, new TreeReader(objects, visibility, maskSecrets));
    } finally {
      await rm(scratch, { recursive: true, force: true });
    }
  }

  list(path?: string): string {
    return this.reader.list(path);
  }

  topLevel(): string {
    return this.reader.list('', 1);
  }

  search(query: string, path?: string): Promise<string> {
    return this.reading(this.reader.search(this.commit, query, path));
  }

  read(path: string, fromLine?: number, toLine?: number): Promise<string> {
    return this.reading(this.reader.read(path, fromLine, toLine));
  }

  whole(path: string): Promise<string> {
    return this.reading(this.reader.whole(path));
  }

  /** Undefined for a file that is missing, hidden or not text. */
  text(path: string): Promise<string | undefined> {
    return this.reading(this.reader.text(path));
  }

  paths(folder?: string): string[] {
    return this.reader.paths(folder);
  }

  /** What lies directly in a folder, with the folders first. */
  namesIn(folder: string): string[] {
    const start = tidy(folder) === '' ? 0 : tidy(folder).length + 1;
    const names = new Set(this.paths(folder).map((path) => path.slice(start).replace(/\/.*/s, '/')));
    return [...names].sort((a, b) => Number(b.endsWith('/')) - Number(a.endsWith('/')));
  }

  /** Whether a file or a folder that the model may see lies there. */
  has(path: string): boolean {
    const real = unlessRefused(() => this.visibility.forReading(path));
    if (real === undefined) return false;
    return this.visibility.files.get(real) !== undefined || this.visibility.filesBelow(real).length > 0;
  }

  /** The path in its plain spelling, or undefined if nothing of the codebase could ever lie there. */
  plainPath(path: string): string | undefined {
    return unlessRefused(() => tidy(path) || '.');
  }

  private reading<T>(work: Promise<T>): Promise<T> {
    return work.catch((error: unknown) => {
      if (error instanceof WorkspaceRefusal) throw error;
      return asUnreadable(this.id)(error);
    });
  }
}
