import type { Site } from '#settings';
import { pathIn } from '../folder-index.js';
import { isInScope, isWithin, toRepositoryPath, toSitePath } from '../scope.js';
import type { TreeRules } from '../tree-rules.js';
import type { FileTree } from './file-tree.js';
import { tidy, Visibility } from './visibility.js';
import { unlessRefused, WorkspaceRefusal } from './workspace-refusal.js';

/** These decide what is ignored and how files are stored, and so what the other guards allow. */
const GIT_CONTROL = /(^|\/)\.(git(ignore|attributes|modules)|lfsconfig)($|\/)/i;
const SHARED_GUIDANCE = ['AGENTS.md', 'CLAUDE.md', '.claude/skills'];

/** What the web designer may read and change. It also reads the guidance at the top of the repository. */
export class Confinement extends Visibility {
  constructor(
    private readonly site: Site,
    prefix: string,
    files: FileTree,
    private readonly rules: TreeRules,
    ignored: Set<string>,
  ) {
    super(prefix, files, ignored);
  }

  override forReading(given: string): string {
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

  private realPath(inSite: string): string | undefined {
    return unlessRefused(() => this.files.locate(toRepositoryPath(this.prefix, inSite)).path);
  }

  private isChangelog(path: string): boolean {
    const names = [toRepositoryPath(this.prefix, this.site.changelog), this.realPath(this.site.changelog)];
    return names.some((name) => name !== undefined && isWithin(name.toLowerCase(), path.toLowerCase()));
  }
}
