import { pathIn } from '../folder-index.js';
import { isRegular, LINK } from '../object-reader.js';
import { isWithin } from '../scope.js';
import type { FileTree, Location } from './file-tree.js';
import { isSecret } from './secret-names.js';
import { unlessRefused, WorkspaceRefusal } from './workspace-refusal.js';

const MAX_NAME_BYTES = 255;
const MAX_PATH_BYTES = 800;
/** Links to folders can multiply the paths to one file without end. */
const MAX_LINKED_FOLDERS = 200;

export function tidy(given: string): string {
  const segments = given.split('/').filter((segment) => segment !== '' && segment !== '.');
  if (/^(\/|[a-z]:\/)/i.test(given) || segments.includes('..')) {
    throw new WorkspaceRefusal(`Give a path relative to the top folder, with no ".." and no leading "/".`);
  }
  if (/[\p{Cc}\p{Cs}\\]/u.test(given)) {
    throw new WorkspaceRefusal('Separate folders with "/", and use no backslash or control character.');
  }
  const isLong = (text: string, limit: number) => Buffer.byteLength(text.normalize()) > limit;
  if (isLong(given, MAX_PATH_BYTES) || segments.some((segment) => isLong(segment, MAX_NAME_BYTES))) {
    throw new WorkspaceRefusal('That path is too long. Use a shorter name.');
  }
  return segments.join('/');
}

/** Turns a path of the folder `prefix` into the path of the repository that it leads to, or refuses it. */
export class Visibility {
  constructor(
    readonly prefix: string,
    readonly files: FileTree,
    /** The tracked files that git ignores. */
    private readonly ignored: Set<string>,
  ) {}

  isHidden(path: string): boolean {
    return this.ignored.has(path) || isSecret(path);
  }

  forReading(given: string): string {
    return this.reveal(given, this.files.locate(pathIn(this.prefix, tidy(given))));
  }

  /** The readable files below a folder of the repository, relative to it. */
  filesBelow(folder: string): string[] {
    const found: string[] = [];
    let linkedFolders = 0;
    const visit = (real: string, shown: string, above: string[]) => {
      for (const name of this.files.namesIn(real)) {
        const here = pathIn(real, name);
        const isLink = this.files.get(here)?.mode === LINK;
        const path = isLink ? unlessRefused(() => this.reveal(name, this.files.locate(here))) : here;
        if (path === undefined || this.isHidden(path)) continue;
        const entry = this.files.get(path);
        if (entry) {
          if (isRegular(entry)) found.push(pathIn(shown, name));
          continue;
        }
        const loops = isLink && above.some((ancestor) => isWithin(path, ancestor));
        if (loops || (isLink && ++linkedFolders > MAX_LINKED_FOLDERS)) continue;
        visit(path, pathIn(shown, name), [...above, path]);
      }
    };
    visit(folder, '', [folder]);
    return found;
  }

  protected reveal(given: string, { path, links }: Location): string {
    if (![path, ...links].some((step) => this.isHidden(step))) return path;
    throw new WorkspaceRefusal(
      `${given} is off limits, as are .git, .env*, keys, ignored files and whatever lies outside. Do without it.`,
    );
  }
}
