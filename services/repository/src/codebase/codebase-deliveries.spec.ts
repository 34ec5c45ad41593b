import { rmSync } from 'node:fs';
import { Snapshots } from '#codebase';
import type { Files } from '../../../../test/support/folders.js';
import { failure, Folder, newFolder, repositoryOf } from '../../../../test/support/git-site.js';
import { digestOf } from '../journal.js';
import { CodebaseDeliveries } from './codebase-deliveries.js';

async function setUp(files: Files = {}, entry = {}) {
  const person = repositoryOf({ 'app/main.ts': '', ...files });
  const remote = new Folder();
  remote.git('clone', '--quiet', '--bare', person.root, '.');
  person.git('remote', 'add', 'origin', remote.root);
  const codebases = [{ id: 'shop', path: person.root, remote: 'origin', ...entry }];
  const destination = await new Snapshots(codebases).destination('shop');
  const deliveries = new CodebaseDeliveries(codebases, newFolder());
  /** `earlier` is the pack that the log holds as delivered. */
  const deliver = async (
    name = 'Search',
    pack: Record<string, string> = { a: '1' },
    earlier: Record<string, string> = {},
  ) => {
    const { delivery, ...rest } = await deliveries.deliver(
      destination,
      { id: name, name, number: 1 },
      (directory) => ({
        files: Object.fromEntries(Object.entries(pack).map(([file, text]) => [`${directory}/${file}`, text])),
        written: Object.fromEntries(
          Object.entries(earlier).map(([file, text]) => [`${directory}/${file}`, digestOf(text)]),
        ),
        subject: 'Deliver',
      }),
    );
    return { ...delivery, ...rest };
  };
  const commitOn = (branch: string, change: Files, where = person) => {
    where.git(
      'switch',
      '--quiet',
      ...(where.git('branch', '--all', '--list', `*${branch}`) ? [] : ['-c']),
      branch,
    );
    const commit = where.commit(change);
    where.git('switch', '--quiet', 'main');
    return commit;
  };
  const colleague = () => {
    const clone = new Folder();
    clone.git('clone', '--quiet', remote.root, '.');
    return clone;
  };
  return { person, remote, codebases, deliver, commitOn, colleague };
}

it('takes the next number that is free everywhere, also when approvals race, and keeps it', async () => {
  const { person, deliver, commitOn, colleague } = await setUp({
    'specs/002-a/x': '',
    'specs/2027-01-02-notes/x': '',
    'specs/2026-roadmap/x': '',
    'specs/404-page.spec.ts': '',
  });
  expect((await deliver('One')).directory).toBe('specs/003-one');
  commitOn('draft', { 'specs/005-b/x': '' });
  expect((await deliver('Two')).branch).toBe('006-two');
  const other = colleague();
  commitOn('theirs', { 'specs/008-c/x': '' }, other);
  other.git('push', '--quiet', 'origin', 'theirs', 'main:refs/heads/009-d', 'main:refs/heads/482-ticket');
  expect((await deliver('検索')).branch).toBe('010-feature');
  person.write({ 'specs/011-uncommitted/x': '' });
  const raced = await Promise.all(['A', 'B', 'C'].map((name) => deliver(name)));
  expect(raced.map(({ branch }) => branch.slice(0, 3)).sort()).toEqual(['012', '013', '014']);
  expect((await deliver('One')).branch).toBe('003-one');
});

it('gives nobody else the number of a branch that was deleted, and begins that branch again', async () => {
  const { person, deliver } = await setUp({}, { remote: undefined });
  person.git('branch', '-D', (await deliver()).branch);
  expect((await deliver('Labels')).branch).toBe('002-labels');
  expect(await deliver('Search', { a: '2' }, { a: '1' })).toMatchObject({
    pushed: false,
    notice: undefined,
    kept: [],
  });
  expect(person.git('show', '001-search:specs/001-search/a')).toBe('2');
});

it('adds a commit for a later approval, none for a repeat, and keeps what people changed', async () => {
  const { person, remote, deliver, commitOn, colleague } = await setUp();
  const first = { a: '1', b: '1', c: '1' };
  const { commit } = await deliver('Search', first);
  expect((await deliver('Search', first)).commit).toBe(commit);
  const other = colleague();
  commitOn('001-search', { 'specs/001-search/a': 'theirs', 'specs/001-search/d/x': '' }, other);
  other.git('switch', '--quiet', '001-search');
  other.git('rm', '--quiet', 'specs/001-search/b');
  const theirs = other.commit({});
  other.git('push', '--quiet');

  const { kept } = await deliver('Search', { a: '2', b: '2', c: '2', d: '2' }, first);
  expect(kept).toEqual(['a', 'b', 'd'].map((name) => `specs/001-search/${name}`));
  expect(remote.git('show', '--name-only', '--format=%P', '001-search')).toBe(
    `${theirs}\n\nspecs/001-search/c`,
  );
  // As after a crash that kept the last delivery out of the log.
  expect((await deliver('Search', { c: '3' }, first)).kept).toEqual([]);
  expect(person.git('fsck', '--no-dangling')).toBe('');
});

it('never moves a branch that is checked out, nor one that has diverged', async () => {
  const { person, remote, deliver, commitOn, colleague } = await setUp();
  const { commit, branch } = await deliver();
  const linked = newFolder();
  person.git('worktree', 'add', '--quiet', linked, branch);
  expect((await deliver()).pushed).toBe(true);
  await expect(deliver('Search', { a: '2' })).rejects.toMatchObject(failure('branch_checked_out', 'Switch'));
  expect([person, remote].map((each) => each.git('rev-parse', branch))).toEqual([commit, commit]);

  person.git('worktree', 'remove', linked);
  commitOn(branch, { mine: '' });
  const other = colleague();
  commitOn(branch, { theirs: '' }, other);
  other.git('push', '--quiet', 'origin', branch);
  await expect(deliver('Search', { a: '2' })).rejects.toMatchObject(failure('branch_diverged'));
});

it("delivers into a codebase's folder, and pushes none of the person's unpushed commits", async () => {
  const { person, remote, codebases, deliver } = await setUp({ 'specs/007-other/x': '' });
  codebases[0].path = person.path('app');
  person.commit({ 'app/unfinished.ts': '' });
  expect(remote.git('diff', '--name-only', 'main', (await deliver()).branch)).toBe('app/specs/001-search/a');
});

it("leaves the push to the person while the feature's branch holds their unpushed commits", async () => {
  const { person, remote, deliver, commitOn } = await setUp();
  const { commit, branch } = await deliver();
  commitOn(branch, { 'app/unfinished.ts': '' });
  expect(await deliver('Search', { a: '2' })).toMatchObject({
    pushed: false,
    notice: expect.stringContaining('Push it yourself'),
  });
  expect(person.git('show', `${branch}:specs/${branch}/a`)).toBe('2');
  expect(remote.git('rev-parse', branch)).toBe(commit);
  person.git('push', '--quiet', 'origin', branch);
  expect((await deliver('Search', { a: '3' })).pushed).toBe(true);
});

it('publishes no history to a remote that lacks the base branch', async () => {
  const { remote, deliver } = await setUp();
  remote.git('update-ref', '-d', 'refs/heads/main');
  expect((await deliver()).pushed).toBe(false);
  expect(remote.git('branch')).toBe('');
});

it.each([
  ['shallow', ['--depth=1']],
  ['partial and sparse', ['--filter=blob:none', '--sparse']],
])('delivers from a linked, detached working tree of a %s clone that is behind', async (_, options) => {
  const lines = Array.from({ length: 200 }, (_, index) => `line ${index}\n`).join('');
  const origin = repositoryOf({ 'ação/a.ts': lines, 'specs/001-a/x': '1', 'specs/index.md': 'Specs' });
  origin.git('branch', '-m', 'trunk');
  origin.git('config', 'uploadpack.allowFilter', 'true');
  origin.commit({ 'README.md': 'Shop' });
  const [clone, linked] = [new Folder(), new Folder()];
  clone.git('clone', '--quiet', ...options, `file://${origin.root}`, '.');
  clone.git('worktree', 'add', '--quiet', '--detach', linked.root);
  const tip = origin.commit({ 'ação/a.ts': `${lines}more` });

  const { deliver } = await setUp({}, { path: linked.root });
  expect(await deliver()).toMatchObject({ branch: '002-search', pushed: true });
  expect([origin, clone].map((each) => each.git('rev-parse', '002-search^'))).toEqual([tip, tip]);
  expect(linked.git('status', '--porcelain')).toBe('');
});

it('does not push when the remote is no longer the one that was approved, and says so', async () => {
  const { person, remote, codebases, deliver, colleague } = await setUp();
  const elsewhere = colleague();
  const notPushed = { pushed: false, notice: expect.stringContaining('Not pushed') };
  person.git('remote', 'set-url', '--push', 'origin', elsewhere.root);
  expect(await deliver()).toMatchObject(notPushed);
  codebases[0].remote = elsewhere.root;
  expect(await deliver()).toMatchObject(notPushed);
  expect([person, remote, elsewhere].map((each) => each.git('branch', '--list', '001-*').trim())).toEqual([
    '001-search',
    '',
    '',
  ]);
});

it('takes no number while the remote cannot be read, and names no folder of the server', async () => {
  const { person, remote, deliver } = await setUp();
  rmSync(remote.root, { recursive: true });
  const error = await deliver().catch((error) => error);
  expect(error).toMatchObject(failure('remote_unreachable', 'approve the plan again'));
  expect(error.message).not.toContain(remote.root);
  expect(person.git('branch')).toBe('* main');
});

it.each([
  [{ specs: { link: 'app' } }, 'specs is a file, a link'],
  [{ '.gitattributes': 'specs/** filter=crypt' }, 'crypt filter'],
])('refuses to write where %j is in the way', async (files, words) => {
  await expect((await setUp(files)).deliver()).rejects.toMatchObject(failure('delivery_failed', words));
});
