import { failure, Folder, gitSite, openSite, repositoryOf } from '../../../../test/support/git-site.js';
import { createHash } from 'node:crypto';
import { chmodSync, readdirSync, rmSync, statSync, utimesSync } from 'node:fs';
import { join } from 'node:path';

const namesIn = (folder: Folder) => readdirSync(folder.root, { recursive: true }).sort();

it('restores what a build scribbled on, keeps node_modules, and follows no planted link', async () => {
  const files = { 'a.html': 'a', 'b.html': 'b', 'same.html': 's', 'src/pão.css': 'c', 'old.html': 'o' };
  const { repository, task, privateDir } = await gitSite(files);
  const [directory, outside] = [new Folder(), new Folder()];
  outside.write({ 'pão.css': 'theirs', 'keep.txt': 'k' });
  await repository.checkout(await repository.tip(), directory.root);
  const untouched = statSync(directory.path('same.html')).mtimeMs;
  for (const name of ['src', 'b.html']) rmSync(directory.path(name), { recursive: true });
  directory.write({
    'a.html': 'x',
    'b.html': { link: outside.path('keep.txt') },
    src: { link: outside.root },
    'dist/.git/HEAD': '',
    'dist/node_modules': { link: outside.root },
    '.git': 'gitdir: nowhere',
    'node_modules/x/index.js': 'x',
  });
  chmodSync(directory.path('dist'), 0);
  const indexes = new Folder(join(privateDir, 'indexes'));
  indexes.write({ [`${namesIn(indexes).at(-1)}.lock`]: '' });

  await repository.checkout(await task((work) => work.delete('old.html')), directory.root);
  expect(namesIn(directory).join(' ')).toBe(
    'a.html b.html node_modules node_modules/x node_modules/x/index.js same.html src src/pão.css',
  );
  expect(['a.html', 'b.html', 'src/pão.css'].map(directory.read)).toEqual(['a', 'b', 'c']);
  expect(['pão.css', 'keep.txt'].map(outside.read)).toEqual(['theirs', 'k']);
  expect(statSync(directory.path('same.html')).mtimeMs).toBe(untouched);
});

it("fills in a submodule from the person's copy, and never writes inside it", async () => {
  const person = repositoryOf({ 'a.html': 'a' });
  person.git('submodule', 'add', repositoryOf({ 'theme.css': 'css' }).root, 'theme');
  person.commit({});
  const { repository, workspace } = await openSite(person);
  const directory = new Folder();
  await repository.checkout(await repository.tip(), directory.root);
  expect(directory.read('theme/theme.css')).toBe('css');
  await expect((await workspace()).write('theme/new.css', '')).rejects.toThrow('submodule');
  person.git('submodule', 'deinit', 'theme');
  await expect(repository.checkout(await repository.tip(), directory.root)).rejects.toMatchObject(
    failure('submodule_missing', 'theme'),
  );
});

it("fills in an LFS file from the person's copy, and does not take it for an edit", async () => {
  const digest = createHash('sha256').update('photo').digest('hex');
  const pointer = `version https://git-lfs.github.com/spec/v1\noid sha256:${digest}\nsize 5\n`;
  const { person, repository } = await gitSite({
    '.gitattributes': '*.jpg filter=lfs -text\n',
    'a.jpg': pointer,
  });
  const [tip, directory] = [await repository.tip(), new Folder()];
  await expect(repository.checkout(tip, directory.root)).rejects.toMatchObject(
    failure('lfs_missing', 'a.jpg'),
  );
  person.write({ 'a.jpg': 'photo' });
  utimesSync(person.path('a.jpg'), 1, 1);
  await repository.checkout(tip, directory.root);
  expect(directory.read('a.jpg')).toBe('photo');
  expect(await repository.dirtyFiles()).toEqual([]);
});
