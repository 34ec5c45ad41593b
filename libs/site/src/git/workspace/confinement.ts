import type { Site } from '#settings';
import { pathIn } from '../folder-index.js';
import { isRegular, LINK } from '../object-store.js';
import { isInScope, isWithin, toRepositoryPath, toSitePath } from '../scope.js';
import type { TreeRules } from '../tree-rules.js';
import type { FileTree, Location } from './file-tree.js';
import { unlessRefused, WorkspaceRefusal } from './workspace-refusal.js';

/** `.env*`, and `.git` in each spelling that some file system takes for it. */
const SECRET = /(^|[/\\])(\.env|(\.git|git~1)[. ]*($|[/\\:]))/i;
const INVISIBLE = /[\u200c-\u200f\u202a-\u202e\u206a-\u206f\ufeff]/g;
/** These decide what is ignored and how files are stored, and so what the other guards allow. */
const GIT_CONTROL = /(^|\/)\.(git(ignore|attributes|modules)|lfsconfig)($|\/)/i;
const SHARED_GUIDANCE = ['AGENTS.md', 'CLAUDE.md', '.claude/skills'];
const MAX_NAME_BYTES = 255;
const MAX_PATH_BYTES = 800;
/** Links to folders can multiply the paths to one file without end. */
const MAX_LINKED_FOLDERS = 200;

export function tidy(given: string): string {
  const segments = given.split('/').filter((segment) => segment !== '' && segment !== '.');
  if (/^(\/|[a-z]:\/)/i.test(given) || segments.includes('..')) {
    throw new WorkspaceRefusal(`Give a path relative to the site's folder, with no ".." and no leading "/".`);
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

/** Turns a path of the site into the path of the repository that it leads to, or refuses it. */
export class Confinement {
  constructor(
    private readonly site: Site,
    private readonly prefix: string,
    private readonly files: FileTree,
    private readonly rules: TreeRules,
    /** The tracked files that the site ignores. */
    private readonly ignored: Set<string>,
  ) {}

  isHidden(path: string): boolean {
    return this.ignored.has(path) || SECRET.test(path.replace(INVISIBLE, ''));
  }

  forReading(given: string): string {
    const path = tidy(given);
    const shared = SHARED_GUIDANCE.find((guidance) => isWithin(guidance, path));
    const own = shared && this.realPath(shared);
    const hasItsOwn = own === undefined || this.files.has(own);
    return this.reveal(given, this.files.locate(hasItsOwn ? pathIn(this.prefix, path) : path));
  }

  async forWriting(given: string, { followLast = true, byCode = false } = {}): Promise<string> {
    const path = this.reveal(given, this.files.locate(pathIn(this.prefix, tidy(given)), { followLast }));
    const inSite = toSitePath(this.prefix, path);
    const refusal = (fault: string) => new WorkspaceRefusal(`${given || 'The path'} ${fault}`);
    if (this.files.isFolder(path) || path === this.prefix) throw refusal('is a folder. Name a file.');
    if (this.isChangelog(path))
      throw refusal('is the changelog, which gets its entry from your summary. Leave it.');
    if (GIT_CONTROL.test(path)) throw refusal("is one of git's own settings. Leave it as it is.");
    if (!byCode && !isInScope(this.site, inSite)) {
      const scope = this.site.scope?.join(', ') ?? 'pages, styles and assets, not dot-files or configuration';
      throw refusal(`is outside what you may change. Keep to ${scope}.`);
    }
    const twin = this.files.caseTwin(path);
    if (twin) throw refusal(`differs only in case from the existing ${twin}. Use that spelling.`);
    if (!this.files.has(path) && (await this.rules.ignored([path])).size > 0) {
      throw refusal('is ignored by git, so it could never be published. Use another path.');
    }
    return path;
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

  private realPath(inSite: string): string | undefined {
    return unlessRefused(() => this.files.locate(toRepositoryPath(this.prefix, inSite)).path);
  }

  private isChangelog(path: string): boolean {
    const names = [toRepositoryPath(this.prefix, this.site.changelog), this.realPath(this.site.changelog)];
    return names.some((name) => name !== undefined && isWithin(name.toLowerCase(), path.toLowerCase()));
  }

  private reveal(given: string, { path, links }: Location): string {
    if (![path, ...links].some((step) => this.isHidden(step))) return path;
    throw new WorkspaceRefusal(
      `${given} is off limits, as are .git, .env* and ignored files. Do without it.`,
    );
  }
}
