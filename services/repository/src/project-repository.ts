import { execFile } from 'node:child_process';
import { lstat, mkdir, readFile, rename, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { promisify } from 'node:util';
import { committerEmail, type Delivery, digestOf, Journal, notAFile, onOneLine } from './journal.js';

const run = promisify(execFile);

/** The commit must not depend on this account's git setup, such as a missing name or a signing prompt. */
const identity = { NAME: 'Mutirão', EMAIL: committerEmail };
const gitEnvironment = {
  ...Object.fromEntries(
    Object.entries(identity).flatMap(([part, value]) => [
      [`GIT_AUTHOR_${part}`, value],
      [`GIT_COMMITTER_${part}`, value],
    ]),
  ),
  GIT_CONFIG_GLOBAL: '/dev/null',
  GIT_CONFIG_NOSYSTEM: '1',
  GIT_LITERAL_PATHSPECS: '1',
};

export interface Delivered {
  commit: string;
  files: Record<string, string>;
  kept: string[];
}

/** A project's git repository. People may work in it too, so only Mutirão's own untouched files are changed. */
export class ProjectRepository {
  private readonly journal: Journal;

  constructor(private readonly path: string) {
    this.journal = new Journal(join(path, '.git', 'mutirao-written'));
  }

  async provision(): Promise<void> {
    await mkdir(this.path, { recursive: true });
    await run('git', ['init', '--quiet', '--initial-branch=main'], this.options());
  }

  /** Safe to repeat after a crash at any point: the same files make no second commit. */
  async deliver(delivery: Delivery): Promise<Delivered> {
    const { ours, toWrite, kept } = await this.journal.sort(delivery, (path) => this.digestOnDisk(path));
    await this.journal.record(toWrite);
    for (const [path, content] of toWrite) await this.write(path, content);

    const paths = Object.keys(ours);
    if (paths.length > 0) {
      await this.git('add', '--force', '--', ...paths);
      const changed = await this.git('diff', '--cached', '--name-only', '--', ...paths);
      if (changed)
        await this.git(
          'commit',
          '--quiet',
          '--only',
          '--message',
          onOneLine(delivery.subject),
          '--',
          ...paths,
        );
    }
    return { files: ours, kept, commit: await this.git('rev-parse', 'HEAD') };
  }

  /** Undefined for a file that is not there. */
  private async digestOnDisk(path: string): Promise<string | undefined> {
    const file = join(this.path, path);
    const stats = await lstat(file).catch(() => undefined);
    if (!stats) return undefined;
    return stats.isFile() ? digestOf(await readFile(file)) : notAFile;
  }

  /** Half a file, left by a crash, would look like someone's edit. */
  private async write(path: string, content: string): Promise<void> {
    const file = join(this.path, path);
    const draft = join(this.path, '.git', 'mutirao-draft');
    await mkdir(dirname(file), { recursive: true });
    await writeFile(draft, content, { flush: true });
    await rename(draft, file);
  }

  /** Naming the repository keeps git from ever finding one that merely encloses this folder. */
  private async git(...args: string[]): Promise<string> {
    const where = [`--git-dir=${join(this.path, '.git')}`, `--work-tree=${this.path}`];
    const settings = ['-c', 'core.hooksPath=/dev/null', '-c', 'core.fsync=committed'];
    return (await run('git', [...where, ...settings, ...args], this.options())).stdout.trim();
  }

  private options() {
    return { cwd: this.path, env: { PATH: process.env.PATH, ...gitEnvironment }, timeout: 60_000 };
  }
}
