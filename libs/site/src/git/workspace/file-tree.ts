import { addPath, folderIndex, pathIn, removePath, type FolderIndex } from '../folder-index.js';
import { LINK, SUBMODULE, type Entry, type ObjectReader } from '../object-reader.js';
import { WorkspaceRefusal } from './workspace-refusal.js';

const MAX_LINKS = 20;

export interface Location {
  /** From the repository's root, with no link left in it. It need not exist. */
  path: string;
  /** The links that led there. */
  links: string[];
}

/** A tree's paths in memory, to be walked as a file system would walk them. */
export class FileTree {
  private readonly folders: FolderIndex;

  private constructor(
    private readonly entries: Map<string, Entry>,
    private readonly targets: Map<string, string>,
  ) {
    this.folders = folderIndex(entries.keys());
  }

  static async of(store: ObjectReader, tree: string): Promise<FileTree> {
    const entries = new Map(await store.entries(tree));
    const links = await store.withContent([...entries.values()].filter(({ mode }) => mode === LINK));
    return new FileTree(entries, new Map(links.map(({ id, content }) => [id, content.toString()])));
  }

  get(path: string): Entry | undefined {
    return this.entries.get(path);
  }

  isFolder(path: string): boolean {
    return this.folders.has(path);
  }

  has(path: string): boolean {
    return this.entries.has(path) || this.isFolder(path);
  }

  namesIn(folder: string): string[] {
    return [...(this.folders.get(folder) ?? [])].sort();
  }

  set(path: string, entry: Entry | undefined): void {
    if (entry) {
      this.entries.set(path, entry);
      addPath(this.folders, path);
    } else {
      this.entries.delete(path);
      removePath(this.folders, path);
    }
  }

  locate(path: string, { followLast = true } = {}): Location {
    const ahead = path.split('/');
    const walked: string[] = [];
    const links: string[] = [];
    const outside = () => new WorkspaceRefusal('That path leads out of the repository. Use files inside it.');
    for (let name = ahead.shift(); name !== undefined; name = ahead.shift()) {
      if (name === '' || name === '.') continue;
      if (name === '..') {
        if (walked.pop() === undefined) throw outside();
        continue;
      }
      walked.push(this.spelling(walked.join('/'), name));
      const here = walked.join('/');
      const entry = this.entries.get(here);
      if (entry?.mode === SUBMODULE) {
        throw new WorkspaceRefusal(`${name} is a submodule, a repository of its own. Work outside it.`);
      }
      if (entry?.mode === LINK && (followLast || ahead.length > 0)) {
        const target = this.targets.get(entry.id) ?? '/';
        if (target.startsWith('/')) throw outside();
        if (links.push(here) > MAX_LINKS) throw new WorkspaceRefusal('That link loops. Use another path.');
        walked.pop();
        ahead.unshift(...target.split('/'));
      } else if (entry && ahead.length > 0) {
        throw new WorkspaceRefusal(`${name} is a file, not a folder. Use another path.`);
      }
    }
    return { path: walked.join('/'), links };
  }

  /** The existing name that a disk blind to case would confuse with part of this path. */
  caseTwin(path: string): string | undefined {
    let folder = '';
    for (const name of path.split('/')) {
      if (!this.has(pathIn(folder, name))) {
        const folded = name.normalize().toLowerCase();
        return this.namesIn(folder).find((other) => other.normalize().toLowerCase() === folded);
      }
      folder = pathIn(folder, name);
    }
    return undefined;
  }

  /** An accent can be stored in two ways that look the same. The one in the tree wins. */
  private spelling(folder: string, name: string): string {
    const names = this.folders.get(folder) ?? new Set<string>();
    const composed = name.normalize();
    return names.has(name) ? name : ([...names].find((other) => other.normalize() === composed) ?? composed);
  }
}
