import {
  failure,
  Folder,
  gitSite,
  newFolder,
  openSite,
  repositoryOf,
} from '../../../../test/support/git-site.js';
import { packagePath } from '#settings';
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readdirSync, rmSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { SiteRepository, type Workspace } from './index.js';

const FILES = { 'a.html': 'one\n', 'b.html': 'b\n', 'notes.txt': 'n\n' };
const change = async (work: Workspace) => {
  await work.edit('a.html', 'one', 'two');
  await work.write('new/pão [1].html', 'new\n');
};
const locksOf = (person: Folder) =>
  readdirSync(person.path('.git'), { recursive: true }).filter((name) => String(name).endsWith('.lock'));

it('lands one commit, and leaves staged, unstaged, untracked, ignored and stashed work alone', async () => {
  const { person, repository, task } = await gitSite({ ...FILES, '.gitignore': '*.log\n' });
  const commit = await task(change);
  person.write({ 'notes.txt': 'stashed' });
  person.git('stash');
  person.write({ 'notes.txt': 'staged' });
  person.git('add', 'notes.txt');
  person.write({ 'notes.txt': 'unstaged', 'new/pão 1.html': 'mine', 'x.log': 'log' });
  const state = () =>
    [['status', '-s', '-uall', '--ignored'], ['diff'], ['diff', '--cached'], ['stash', 'list']].map((args) =>
      person.git(...args),
    );
  const before = state();
  utimesSync(person.path('a.html'), 1, 1);
  expect(await repository.land(commit)).toBe('landed');
  expect(await repository.land(commit)).toBe('landed');
  expect(person.git('rev-parse', 'HEAD')).toBe(commit);
  expect([person.read('a.html'), person.read('new/pão [1].html')]).toEqual(['two\n', 'new\n']);
  expect(state()).toEqual(before);
  person.git('fsck', '--full');
});

it('reports a commit made meanwhile, and lands once rebased', async () => {
  const { person, repository, task } = await gitSite(FILES);
  const commit = await task(change);
  person.commit({ 'b.html': 'mine' });
  expect(await repository.land(commit)).toBe('moved');
  const parent = await repository.tip();
  const tree = await repository.merge({ from: await repository.parentOf(commit), to: commit }, parent);
  const rebased = await repository.commit({ tree, parent, message: 'm', author: 'a', at: new Date() });
  expect(await repository.land(rebased)).toBe('landed');
  expect([person.read('a.html'), person.read('b.html')]).toEqual(['two\n', 'mine']);
});

it.each<[string, (person: Folder) => unknown]>([
  ['an edit', (person) => person.write({ 'a.html': 'mine' })],
  ['a deletion', (person) => rmSync(person.path('a.html'))],
  ['an untracked file', (person) => person.write({ 'new/pão [1].html': 'mine' })],
  ['an ignored file', (person) => person.write({ '.git/info/exclude': 'new', 'new/pão [1].html': 'mine' })],
  [
    'an ignored file where a folder goes',
    (person) => person.write({ '.git/info/exclude': 'new', new: 'mine' }),
  ],
  ['a merge', (person) => person.write({ '.git/MERGE_HEAD': person.git('rev-parse', 'HEAD') })],
  ['a rebase', (person) => person.git('-c', 'sequence.editor=echo break >', 'rebase', '-i', 'HEAD')],
  ['a locked index', (person) => person.write({ '.git/index.lock': '' })],
  ['a locked branch', (person) => person.write({ '.git/refs/heads/main.lock': '' })],
  [
    'an edit hidden from git',
    (person) => [
      person.git('update-index', '--assume-unchanged', 'a.html'),
      person.write({ 'a.html': 'mine!' }),
    ],
  ],
])('changes nothing when %s is in the way', async (_, obstruct) => {
  const { person, repository, task } = await gitSite(FILES, { branch: 'main' });
  const commit = await task(change);
  obstruct(person);
  const state = () => [
    person.git('rev-parse', 'main'),
    person.git('ls-files', '--stage'),
    person.git('grep', '--no-index', ''),
    locksOf(person),
  ];
  const before = state();
  await expect(repository.land(commit)).rejects.toMatchObject(failure('conflict'));
  expect(state()).toEqual(before);
});

it('turns a file into a folder, and a folder into a file', async () => {
  const { person, repository, task } = await gitSite({ a: 'a', 'b/c': 'c' });
  const commit = await task((work) =>
    Promise.all([work.delete('a'), work.delete('b/c'), work.write('a/x', 'x'), work.write('b', 'b')]),
  );
  expect(await repository.land(commit)).toBe('landed');
  expect([person.read('a/x'), person.read('b'), person.git('status', '-s')]).toEqual(['x', 'b', '']);
});

it('moves a branch that is not checked out, or is in another working tree', async () => {
  const main = repositoryOf(FILES);
  main.git('branch', 'site');
  const fromMain = await openSite(main, { branch: 'site' });
  expect(await fromMain.repository.land(await fromMain.task(change))).toBe('landed');
  const linked = new Folder();
  main.git('worktree', 'add', linked.root, 'site');
  for (const [index, { repository, task }] of [fromMain, await openSite(linked)].entries()) {
    await repository.land(await task((work) => work.write('b.html', `${index}`)));
    expect([linked.read('b.html'), linked.git('status', '-s')]).toEqual([`${index}`, '']);
  }
  expect([main.read('a.html'), main.git('status', '-s')]).toEqual(['one\n', '']);
});

it.each<[string, (person: Folder) => unknown]>([
  ['autocrlf', (person) => person.git('config', 'core.autocrlf', 'true')],
  ['an eol attribute', (person) => person.commit({ '.gitattributes': '*.html text eol=crlf\n' })],
])('leaves a clean CRLF working tree under %s', async (_, configure) => {
  const { person, repository, task } = await gitSite(FILES);
  configure(person);
  rmSync(person.path('a.html'));
  person.git('checkout', 'a.html');
  expect(await repository.dirtyFiles()).toEqual([]);
  await repository.land(await task(change));
  expect([person.read('a.html'), person.git('status', '-s')]).toEqual(['two\r\n', '']);
});

it("runs none of the site's hooks, filters or monitors", async () => {
  const { person, repository, task } = await gitSite({
    ...FILES,
    '.gitattributes': 'b.html filter=x diff=x\n',
  });
  const witness = join(newFolder(), 'ran');
  const program = { script: `touch '${witness}'` };
  const hooks = ['reference-transaction', 'post-index-change', 'post-merge', 'post-checkout', 'pre-commit'];
  person.write(Object.fromEntries(hooks.map((name) => [`.git/hooks/${name}`, program])));
  for (const key of [
    'core.fsmonitor',
    'filter.x.clean',
    'filter.x.smudge',
    'filter.x.process',
    'diff.x.textconv',
  ]) {
    person.git('config', key, '.git/hooks/pre-commit');
  }
  person.git('config', 'filter.x.required', 'true');
  utimesSync(person.path('b.html'), 1, 1);
  expect(await repository.dirtyFiles()).toEqual([]);
  const commit = await task((work) => Promise.all([change(work), work.delete('b.html')]));
  await repository.checkout(await repository.tip(), newFolder());
  expect(await repository.land(commit)).toBe('landed');
  expect(existsSync(witness)).toBe(false);
});

it('finishes the landing when its process group is killed halfway, and the next start knows', async () => {
  const { person, site, privateDir, task } = await gitSite(FILES);
  const commit = await task(change);
  const program = new Folder();
  const built = pathToFileURL(packagePath('dist/libs/site/src/git/index.js'));
  const realGit = execFileSync('sh', ['-c', 'command -v git']).toString().trim();
  program.write({
    'package.json': '{"type":"module"}',

    'bin/git': { script: `[ "$1" = read-tree ] && kill -9 "-$LANDER" && sleep 0.3\nexec '${realGit}' "$@"` },
    'land.js': `import { SiteRepository } from '${built}';
      process.env.LANDER = process.pid;
      const [site, privateDir, commit] = ${JSON.stringify([site, privateDir, commit])};
      await (await SiteRepository.open(site, privateDir)).land(commit);`,
  });
  const env = { ...process.env, PATH: `${program.path('bin')}:${process.env.PATH}` };
  const child = spawn(process.execPath, [program.path('land.js')], { env, detached: true, stdio: 'inherit' });
  expect(await once(child, 'exit')).toEqual([null, 'SIGKILL']);
  expect(await (await SiteRepository.open(site, privateDir)).tip()).toBe(commit);
  expect([person.read('a.html'), person.git('status', '-s'), locksOf(person)]).toEqual(['two\n', '', []]);
});
