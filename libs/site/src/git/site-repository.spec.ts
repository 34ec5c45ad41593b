import { AT, failure, Folder, gitSite, openSite, repositoryOf } from '../../../../test/support/git-site.js';
import { readFileSync, rmSync, utimesSync } from 'node:fs';
import { SiteRepository } from './index.js';

describe('opening a site', () => {
  it('says what is wrong with a folder that is missing, no repository, empty or on no branch', async () => {
    const person = new Folder();
    await expect(openSite(person, { path: 'gone' })).rejects.toMatchObject(failure('not_a_repository'));
    await expect(openSite(person)).rejects.toMatchObject(failure('not_a_repository', 'git init'));
    person.git('init', '-b', 'main');
    const { repository } = await openSite(person);
    await expect(repository.tip()).rejects.toMatchObject(failure('no_commit'));
    const head = person.commit({ 'a.html': 'a' });
    person.git('checkout', '--detach');
    const openedDetached = (await openSite(person)).repository;
    await expect(openedDetached.tip()).rejects.toMatchObject(failure('detached_head'));
    expect(await (await openSite(person, { branch: 'main' })).repository.tip()).toBe(head);
    await expect(openSite(person, { changelog: '../log.md' })).rejects.toMatchObject(
      failure('bad_changelog'),
    );
  });

  it('keeps its work when the person has destroyed their history', async () => {
    const { person, task, store, bytes } = await gitSite({ 'a.html': 'a' });
    const commit = await task((work) => work.write('b.html', 'b'));
    rmSync(person.path('.git'), { recursive: true });
    store.git('fsck', '--full');
    expect(bytes(commit, 'a.html').toString()).toBe('a');
  });

  it('is not stopped by the locks of a crash', async () => {
    const { person, site, privateDir, repository, store } = await gitSite({ 'a.html': 'a' });
    await repository.tip();
    store.write({ 'refs/fetched/local.lock': '', 'shallow.lock': '', 'packed-refs.lock': '' });
    const head = person.commit({ 'a.html': 'b' });
    expect(await (await SiteRepository.open(site, privateDir)).tip()).toBe(head);
  });

  it('works on a shallow clone, and with SHA-256', async () => {
    const origin = repositoryOf({ 'a.html': 'a' });
    origin.commit({ 'a.html': 'b' });
    const [shallow, modern] = [new Folder(), new Folder()];
    shallow.git('clone', '--depth=1', `file://${origin.root}`, '.');
    modern.git('init', '--object-format=sha256');
    modern.commit({ 'a.html': 'b' });
    for (const person of [shallow, modern]) {
      const { repository, task } = await openSite(person);
      expect(await repository.land(await task((work) => work.delete('a.html')))).toBe('landed');
    }
  });
});

describe('dirtyFiles', () => {
  it('names what is uncommitted in scope and the changelog, and leaves the index alone', async () => {
    const files = {
      'web/src/a.html': 'a',
      'web/src/same.html': 's',
      'web/src/media/old.png': 'o',
      'LOG.md': '',
    };
    const entry = { path: 'web', scope: ['src'], media: 'src/media', changelog: '../LOG.md' };
    const { person, repository } = await gitSite(files, entry);
    person.write({ 'web/src/staged.html': 's', 'web/notes.txt': 'n', 'other.txt': 'o' });
    person.git('add', '.');
    person.write({ 'web/src/a.html': 'b', 'web/src/pão [1] *.html': 'n', 'LOG.md': 'x' });
    person.write({ 'web/src/media/new.png': 'n', 'web/src/media/old.png': 'changed' });
    utimesSync(person.path('web/src/same.html'), 1, 1);
    const index = readFileSync(person.path('.git/index'));
    expect(repository.prefix).toBe('web');
    expect(await repository.dirtyFiles()).toEqual([
      '../LOG.md',
      'src/a.html',
      'src/media/old.png',
      'src/pão [1] *.html',
      'src/staged.html',
    ]);
    expect(readFileSync(person.path('.git/index'))).toEqual(index);
  });
});

describe('commits and diffs', () => {
  it('gives the same commit for the same input, and keeps it private', async () => {
    const { person, repository, task } = await gitSite({ 'a.html': 'a' });
    const commit = await task((work) => work.write('b.html', 'b'));
    const tip = await repository.tip();
    expect(await task((work) => work.write('b.html', 'b'))).toBe(commit);
    expect(await repository.parentOf(commit)).toBe(tip);
    expect(await repository.contains(commit, tip)).toBe(true);
    expect(await repository.contains(tip, commit)).toBe(false);
    expect(await repository.contains(tip, 'f'.repeat(40))).toBe(false);
    expect(() => person.git('cat-file', '-e', commit)).toThrow();
    const tree = await repository.treeOf(commit);
    await repository.commit({ tree, parent: tip, message: 'm', author: '<>', at: AT });
  });

  it('clips a long diff', async () => {
    const { repository, task } = await gitSite({ 'a.html': 'a' });
    const commit = await task((work) => work.write('big.txt', 'line\n'.repeat(400_000)));
    const diff = await repository.diff(await repository.tip(), commit);
    expect(diff.length).toBeLessThan(1_001_000);
    expect(diff.slice(-100)).toContain('clipped');
  });
});

describe('merge', () => {
  it('undoes the first of three tasks, though their lines touch, and leaves the changelog', async () => {
    const { person, repository, bytes } = await gitSite({ 'nav.html': '<ul>\n</ul>\n' });
    const start = await repository.tip();
    const [first] = ['a', 'ab', 'abc'].map((items) =>
      person.commit({
        'nav.html': `<ul>\n${[...items].join('\n')}\n</ul>\n`,
        [`${items}.html`]: items,
        'CHANGELOG.md': items,
      }),
    );
    const tip = await repository.tip();
    const tree = await repository.merge({ from: first, to: start }, tip);
    expect(await repository.changedFiles(tip, tree)).toEqual(['a.html', 'nav.html']);
    expect(bytes(tree, 'nav.html').toString()).toBe('<ul>\nb\nc\n</ul>\n');
  });

  it.each([
    ['the same line', '1\nX\n3\n', '1\nY\n3\n'],
    ['insertions at one place', '1\nX\n2\n3\n', '1\nY\n2\n3\n'],
    ['an edit and a deletion', '1\nX\n3\n', undefined],
  ])('names the file in a conflict over %s', async (_, theirs, ours) => {
    const { person, repository, task } = await gitSite(
      { 'web/pão.html': '1\n2\n3\n', 'web/b': '' },
      { path: 'web' },
    );
    const from = await repository.tip();
    const to = await task((work) => (ours ? work.write('pão.html', ours) : work.delete('pão.html')));
    person.commit({ 'web/pão.html': theirs });
    await expect(repository.merge({ from, to }, await repository.tip())).rejects.toMatchObject(
      failure('conflict', 'to pão.html'),
    );
  });
});

describe('withChangelogEntry', () => {
  const entry = { author: 'Site Owner', summary: 'New menu', at: AT };

  it('creates the file, above the site if need be', async () => {
    const { repository, bytes } = await gitSite(
      { 'web/a': '' },
      { path: 'web', changelog: '../docs/LOG.md' },
    );
    const tree = await repository.withChangelogEntry(await repository.tip(), entry);
    expect(bytes(tree, 'docs/LOG.md').toString()).toBe(
      '# Changelog\n\n- **2027-01-02 15:04 UTC**, Site Owner: New menu\n',
    );
  });

  it('writes through a link, which is then guarded as the changelog', async () => {
    const files = { 'CHANGELOG.md': { link: 'log.md' }, 'log.md': '# Log\n' };
    const { repository, workspace } = await gitSite(files);
    const tip = await repository.tip();
    expect(await repository.changedFiles(tip, await repository.withChangelogEntry(tip, entry))).toEqual([
      'log.md',
    ]);
    await expect((await workspace()).write('log.md', '')).rejects.toThrow('changelog');
  });
});
