import { execFileSync } from 'node:child_process';
import { mkdtempSync, readFileSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { siteOf, type SiteEntry } from '../../libs/settings/src/site-config.js';
import { SiteRepository, type Workspace } from '../../libs/site/src/git/index.js';
import { type Files, writeFiles } from './folders.js';

const scratch = realpathSync(mkdtempSync(join(tmpdir(), 'git site ')));
afterAll(() => rmSync(scratch, { recursive: true, force: true }));
Object.assign(process.env, {
  GIT_CONFIG_GLOBAL: '/dev/null',
  GIT_CONFIG_NOSYSTEM: '1',
  XDG_CONFIG_HOME: scratch,
});

export const AT = new Date('2027-01-02T15:04:00Z');
export const newFolder = () => mkdtempSync(join(scratch, 'f-'));

/** A folder as a person uses it. Their identity is given per command, so that none is configured. */
export class Folder {
  constructor(readonly root = newFolder()) {}

  git(...args: string[]) {
    const settings = [
      'user.name=Site Owner',
      'user.email=owner@example.test',
      'protocol.file.allow=always',
      'gc.auto=0',
    ];
    const all = [...settings.flatMap((setting) => ['-c', setting]), ...args];
    return execFileSync('git', all, { cwd: this.root, env: process.env, stdio: 'pipe' }).toString().trimEnd();
  }

  path = (name: string) => join(this.root, name);
  read = (name: string) => readFileSync(this.path(name), 'utf8');
  write = (files: Files) => writeFiles(this.root, files);

  commit(files: Files) {
    this.write(files);
    this.git('add', '--force', '--all');
    this.git('commit', '--quiet', '--allow-empty', '-m', 'By hand');
    return this.git('rev-parse', 'HEAD');
  }
}

export function repositoryOf(files: Files) {
  const person = new Folder();
  person.git('init', '--quiet', '--template=', '--initial-branch=main');
  person.commit(files);
  return person;
}

export async function openSite(person: Folder, entry: Partial<SiteEntry> = {}, remoteTimeoutMs?: number) {
  const site = siteOf('bakery', { ...entry, path: person.path(entry.path ?? '.') });
  const privateDir = newFolder();
  const repository = await SiteRepository.open(site, privateDir, { remoteTimeoutMs });
  const workspace = async () => repository.workspace(await repository.tip());
  /** One task's commit, not yet landed. */
  const task = async (change: (workspace: Workspace) => Promise<unknown>) => {
    const parent = await repository.tip();
    const work = await repository.workspace(parent);
    await change(work);
    const tree = await work.tree();
    return repository.commit({ tree, parent, message: 'Change the site', author: 'Designer', at: AT });
  };
  const store = new Folder(join(privateDir, 'repository.git'));
  const bytes = (tree: string, path: string) =>
    execFileSync('git', ['cat-file', 'blob', `${tree}:${path}`], { cwd: store.root, maxBuffer: 1e8 });
  return { person, site, privateDir, repository, workspace, task, store, bytes };
}

export const gitSite = (files: Files, entry?: Partial<SiteEntry>) => openSite(repositoryOf(files), entry);

export const failure = (reason: string, words = '') => ({ reason, message: expect.stringContaining(words) });
