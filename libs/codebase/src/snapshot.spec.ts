import { execFileSync } from 'node:child_process';
import fc from 'fast-check';
import { gitSaid, likelyTokenFiles, shownRemote, Snapshots } from '#codebase';
import { WorkspaceRefusal } from '#site';
import { type Folder, repositoryOf } from '../../../test/support/git-site.js';
import { maskSecrets } from './mask-secrets.js';

const open = (person: Folder, folder = '.', pinned?: string) =>
  new Snapshots([{ id: 'shop', path: person.path(folder) }]).open('shop', pinned);

it('shows nothing ignored, secret or outside of a folder, by any path', async () => {
  const secrets = [
    '.env.local',
    'out/a.js',
    'mine.txt',
    'tls.key',
    '.npmrc',
    'prod.env',
    'conf/secrets.yml',
    '.aws/config',
    'secrets/db_password.txt',
  ];
  const links = {
    up: '..',
    next: '../billing',
    'CLAUDE.md': '../AGENTS.md',
    env: '.env.local',
    built: 'out',
    root: '/etc',
    inner: 'src',
  };
  const person = repositoryOf({
    '.gitignore': 'out/',
    '.git/info/exclude': '\ufeffmine.txt\r\n',
    'AGENTS.md': 'needle, leaked',
    'billing/a.ts': 'needle, leaked',
    'shop-admin/a.ts': 'needle, leaked',
    'shop/src/credentials.ts': 'needle',
    ...Object.fromEntries(secrets.map((name) => [`shop/${name}`, 'needle, leaked'])),
    ...Object.fromEntries(Object.entries(links).map(([name, link]) => [`shop/${name}`, { link }])),
  });
  person.git('update-index', '--add', '--cacheinfo', `160000,${person.git('rev-parse', 'HEAD')},shop/vendor`);
  person.git('commit', '-qm', 'A submodule');
  const files = await open(person, 'shop');

  expect(files.paths()).toEqual(['inner/credentials.ts', 'src/credentials.ts']);
  expect(await files.search('NEEDLE')).toBe('src/credentials.ts:1: needle');
  expect(await files.text('AGENTS.md')).toBeUndefined();
  const names = [
    ...secrets,
    ...Object.keys(links),
    '..',
    '.',
    '',
    'shop',
    'billing',
    'a.ts',
    'a.js',
    'AGENTS.md',
    'vendor',
    '.git',
  ];
  const refused = (error: unknown) => expect(error).toBeInstanceOf(WorkspaceRefusal);
  await fc.assert(
    fc.asyncProperty(fc.array(fc.constantFrom(...names), { minLength: 1, maxLength: 3 }), async (parts) => {
      const path = parts.join('/');
      const answers = await Promise.all([
        files.read(path).catch(refused),
        files.search('needle', path).catch(refused),
      ]);
      expect([...answers, ...files.paths(path)].join()).not.toMatch(/leaked|a\.[jt]s/);
    }),
    { seed: 1, numRuns: 400 },
  );
  expect(['src', 'inner', 'out', 'conf', 'next', 'vendor'].filter((path) => files.has(path))).toEqual([
    'src',
    'inner',
  ]);
});

it('searches on past any number of hidden matches, and stops at a full page', async () => {
  const many = (folder: string, text: string) =>
    Object.fromEntries(Array.from({ length: 350 }, (_, index) => [`${folder}/ação-${index}.txt`, text]));
  const files = await open(
    repositoryOf({
      '.gitignore': 'a/',
      ...many('a', 'rare common'),
      ...many('b', 'common'),
      'c.txt': 'rare',
    }),
  );
  expect(await files.search('rare')).toBe('c.txt:1: rare');
  const rows = (await files.search('common')).split('\n');
  expect(rows.pop()).toContain('more matches');
  expect(rows).toEqual(
    files
      .paths('b')
      .slice(0, 80)
      .map((path) => `${path}:1: common`),
  );
});

it('masks credentials in ordinary files, from a search as well, and keeps the line numbers', async () => {
  const [key, token] = ['Qk'.repeat(32), `ghp_${'x1'.repeat(18)}`];
  const pem = (gap: string) =>
    ['BEGIN', 'END'].map((end) => `-----${end} PRIVATE KEY-----`).join(`${gap}${key}${gap}`);
  const files = await open(
    repositoryOf({
      'a.txt': `${pem('\r\n')}\r\n${token}\r\npostgres://app:hunter2@db/app\r\nlast`,
      'account.json': `{"key": "${pem('\\n')}"}`,
    }),
  );
  expect((await files.read('a.txt')) + (await files.read('account.json'))).not.toMatch(/QkQk|x1x1|hunter2/);
  for (const query of ['QkQk', 'ghp_x', ':hunter']) expect(await files.search(query)).toContain('No matches');
  expect(await files.search('last')).toBe('a.txt:6: last');
});

it.each([
  ['app:pa$$w0rd', 'app:[secret]'],
  ['app:p@ss{1}', 'app:[secret]'],
  ['me@example.test:hunter2', 'me@example.test:[secret]'],
  ['app:${PASSWORD}', 'app:${PASSWORD}'],
  ['app:$DB_PASSWORD', 'app:$DB_PASSWORD'],
])('shows %s in a URL as %s', (written, shown) =>
  expect(maskSecrets(`postgres://${written}@db/app`)).toBe(`postgres://${shown}@db/app`),
);

it("reads the main branch's commit, whatever is checked out or configured, and writes nothing", async () => {
  const person = repositoryOf({ 'a.txt': '\ufeffone\r\n', 'src/b.txt': 'one' });
  const pinned = person.git('rev-parse', 'main');
  person.commit({ 'a.txt': 'two' });
  person.git('switch', '-qc', 'unfinished');
  person.commit({ 'a.txt': 'three', '.gitattributes': '* binary' });
  person.git('config', 'color.ui', 'always');
  const onDisk = () => execFileSync('ls', ['-lRA', '--full-time', person.root]).toString();
  const before = onDisk();

  const files = await open(person, '.', pinned);
  expect([await files.read('a.txt'), await files.search('one', 'src')]).toEqual([
    'one\n',
    'src/b.txt:1: one',
  ]);
  expect(await (await open(person)).read('a.txt')).toBe('two');
  expect(await (await open(person, '.', 'f'.repeat(40))).read('a.txt')).toBe('two');
  expect(onDisk()).toBe(before);
});

it.each([
  ['origin', 'origin'],
  ['https://me:token@example.test/a.git?key=1', 'https://example.test/a.git'],
  ['git@example.test:team/a.git', 'git@example.test:team/a.git'],
  ['/srv/git/a.git', '…/a.git'],
  ['file:///srv/git/a.git', '…/a.git'],
])('shows the remote %s as %s', (remote, shown) => expect(shownRemote(remote)).toBe(shown));

it("keeps the server's folders and credentials out of git's words", () => {
  expect(gitSaid("To /srv/a.git\nhint: pull\nfatal: '/my repos/b.git' or https://me:pw@example.test/c")).toBe(
    "To …/a.git fatal: '…/b.git' or https://example.test/c",
  );
});

it('looks for design tokens in the likeliest files first', () => {
  const paths = [
    'web/src/index.css',
    'web/theme.css',
    'test/tokens.css',
    'auth/tokens.ts',
    'ui/brand.tokens.json',
  ];
  expect(likelyTokenFiles(paths)).toEqual(['ui/brand.tokens.json', 'web/theme.css', 'web/src/index.css']);
});
