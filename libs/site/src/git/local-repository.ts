import { realpath, stat } from 'node:fs/promises';
import { homedir } from 'node:os';
import { join, resolve } from 'node:path';
import { SiteFailure } from '../site-failure.js';
import { textOrEmpty } from './files.js';
import { Git, type Setting } from './git.js';
import { ObjectReader } from './object-reader.js';

const LOCATIONS = ['--show-toplevel', '--show-prefix', '--git-dir', '--git-common-dir'];

/** One working tree of the person's repository. */
export class LocalRepository {
  private constructor(
    readonly root: string,
    /** Where the folder that it was opened from lies in it. */
    readonly prefix: string,
    readonly gitDir: string,
    /** Shared by all the working trees. */
    readonly commonDir: string,
    readonly objectFormat: string,
  ) {}

  static async open(folder: string): Promise<LocalRepository> {
    if (!(await stat(folder).catch(() => undefined))?.isDirectory()) {
      throw new SiteFailure('not_a_repository', `There is no folder at ${folder}. Correct the path.`);
    }
    const args = ['rev-parse', '--path-format=absolute', ...LOCATIONS, '--show-object-format'];
    const { code, stdout, stderr } = await new Git(await realpath(folder)).attempt(args);
    if (code !== 0) {
      const remedy = stderr.includes('safe.directory')
        ? "belongs to another user. Add it to git's safe.directory setting."
        : 'is not in a git working tree. Run `git init` there and commit the files.';
      throw new SiteFailure('not_a_repository', `${folder} ${remedy}`, stderr);
    }
    const [root = '', prefix = '', gitDir = '', commonDir = '', format = ''] = stdout.toString().split('\n');
    return new LocalRepository(root, prefix.replace(/\/$/, ''), gitDir, commonDir, format);
  }

  /** Not for commands that look at the content of the working tree: those take `withoutFilters`. */
  get git(): Git {
    return new Git(this.root);
  }

  /** Its objects where they lie, which needs no right to write. A partial clone fetches nothing. */
  get objects(): ObjectReader {
    const variables = { GIT_DIR: this.commonDir, GIT_NO_LAZY_FETCH: '1', GIT_ALLOW_PROTOCOL: '' };
    // With no index and no working tree, no uncommitted .gitattributes has a say.
    const alone = {
      GIT_WORK_TREE: join(this.commonDir, 'refs'),
      GIT_INDEX_FILE: join(this.commonDir, 'no-index'),
    };
    return new ObjectReader(new Git(this.commonDir, { ...variables, ...alone }));
  }

  async withoutFilters(): Promise<Git> {
    const disabled = (await this.git.configuration())
      .filter(([key]) => /^filter\..+\.(clean|smudge|process|required)$/.test(key))
      .map(([key]): Setting => [key, key.endsWith('.required') ? 'false' : '']);
    return this.git.with({ GIT_LITERAL_PATHSPECS: '1' }, disabled);
  }

  async pathSetting(name: string): Promise<string | undefined> {
    const value = (await this.git.configuration()).findLast(([key]) => key === name)?.[1];
    return value ? resolve(this.root, value.replace(/^~(?=\/|$)/, homedir())) : undefined;
  }

  /** The ignore patterns that no commit holds. */
  async personalExcludes(): Promise<string> {
    const configHome = process.env.XDG_CONFIG_HOME ?? join(homedir(), '.config');
    const global = (await this.pathSetting('core.excludesfile')) ?? join(configHome, 'git/ignore');
    const files = await Promise.all([global, join(this.commonDir, 'info/exclude')].map(textOrEmpty));
    // Git skips a byte-order mark only at the start of a file.
    return files.map((text) => text.replace(/^\ufeff/, '')).join('\n');
  }

  checkedOutRef(): Promise<string | undefined> {
    return this.git.optionalLine(['symbolic-ref', '--quiet', 'HEAD']);
  }

  commitAt(ref: string): Promise<string | undefined> {
    return this.git.optionalLine(['show-ref', '--verify', '--hash', ref]);
  }

  /** In any of its working trees, even one on a disk that is not mounted now. */
  async isCheckedOut(ref: string): Promise<boolean> {
    return (await this.workTrees()).includes(`branch ${ref}`);
  }

  async workTreeOf(ref: string): Promise<LocalRepository | undefined> {
    if ((await this.checkedOutRef()) === ref) return this;
    const records = await this.workTrees();
    const folder = records
      .slice(0, Math.max(0, records.indexOf(`branch ${ref}`)))
      .findLast((record) => record.startsWith('worktree '))
      ?.slice('worktree '.length);
    return folder === undefined ? undefined : LocalRepository.open(folder);
  }

  private workTrees(): Promise<string[]> {
    return this.git.records(['worktree', 'list', '--porcelain', '-z']);
  }
}
