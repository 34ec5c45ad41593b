import { gitSite } from '../../../../../test/support/git-site.js';
import fc from 'fast-check';
import { WorkspaceRefusal } from './workspace-refusal.js';

let site: Awaited<ReturnType<typeof gitSite>>;

beforeAll(async () => {
  const files = {
    '.gitignore': 'private/\n*.log\n',
    '.gitattributes': '*.key filter=crypt\n',
    'package.json': '{}',
    'src/.gitignore': 'drafts\n',
    'src/a.html': 'a',
    'src/.env.local': 'SECRET',
    'src/private/tracked.txt': 'SECRET',
    'src/to-env': { link: '.env.local' },
    'src/to-private': { link: 'private' },
    'src/to-git': { link: '../.git' },
    'src/out': { link: '../..' },
    'src/absolute': { link: '/nowhere' },
    'src/loop': { link: 'loop' },
    'src/up': { link: '..' },
    'src/alias.html': { link: 'a.html' },
  };
  site = await gitSite(files, { scope: ['src'], changelog: 'src/log.md' });
  site.person.write({ '.git/info/exclude': '*.mine\n' });
});

it.each([
  ...['../a', 'src/../src/a.html', '/src/a.html', 'src\\a.html', '.git/config', 'src/.GIT/x', 'src/git~1/x'],
  ...['src/.env.local', 'src/private/tracked.txt', 'src/to-env', 'src/to-private/tracked.txt'],
  ...[
    'src/to-git/config',
    'src/out/a',
    'src/absolute',
    'src/loop',
    'src/a.log',
    'src/drafts/a',
    'src/a.mine',
  ],
])('neither reads nor writes %s', async (path) => {
  const work = await site.workspace();
  await expect(work.read(path)).rejects.toThrow(WorkspaceRefusal);
  await expect(work.list(path)).rejects.toThrow(WorkspaceRefusal);
  await expect(work.write(path, 'x')).rejects.toThrow(WorkspaceRefusal);
  await expect(work.put(path, Buffer.from('x'))).rejects.toThrow(WorkspaceRefusal);
  expect(await work.text(path)).toBeUndefined();
});

it('neither lists nor finds what is hidden', async () => {
  const work = await site.workspace();
  expect(await work.list('src')).toBe('src/.gitignore\nsrc/a.html\nsrc/alias.html');
  expect(await work.search('secret')).toMatch(/^No matches/);
});

it('judges a write by where it leads', async () => {
  const commit = await site.task(async (work) => {
    for (const path of ['package.json', 'src/up/package.json', 'src/log.md', 'src/.gitignore', 'src/a.key']) {
      await expect(work.write(path, 'x')).rejects.toThrow(WorkspaceRefusal);
    }
    await expect(work.delete('src/up/package.json')).rejects.toThrow('outside');
    await work.write('src/alias.html', 'b');
    await work.put('media/a.png', Buffer.from([0]));
  });
  const changed = await site.repository.changedFiles(await site.repository.tip(), commit);
  expect(changed).toEqual(['media/a.png', 'src/a.html']);
});

it('never changes or shows a guarded file, whatever the path', async () => {
  const segment = fc.constantFrom(
    ...[
      'src',
      'src',
      'up',
      'out',
      '..',
      '.',
      '',
      '.git',
      '.Git ',
      '.env.local',
      'to-env',
      'to-private',
      'private',
    ],
    ...['tracked.txt', 'package.json', 'log.md', 'new', 'é *', 'a.log'],
  );
  const paths = fc.array(segment, { maxLength: 4 }).map((segments) => ['src', ...segments].join('/'));
  const refused = (error: unknown) => expect(error).toBeInstanceOf(WorkspaceRefusal);
  const commit = await site.task((work) =>
    fc.assert(
      fc.asyncProperty(paths, async (path) => {
        expect(await work.read(path).catch(refused)).not.toBe('SECRET');
        await work.write(path, 'x').catch(refused);
      }),
      { seed: 7, numRuns: 200 },
    ),
  );
  const changed = await site.repository.changedFiles(await site.repository.tip(), commit);
  expect(changed.length).toBeGreaterThan(0);
  expect(
    changed.filter((path) => !/^src\/(?!log\.md)/.test(path) || /\.git|\.env|\/private\/|\.log/i.test(path)),
  ).toEqual([]);
});
