import { once } from 'node:events';
import { existsSync, mkdirSync, renameSync, symlinkSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { join } from 'node:path';
import sharp from 'sharp';
import { held } from '../support/cast.js';
import { eventually } from '../support/client.js';
import { useStack } from '../support/one-process.js';
import { call } from '../support/small-product.js';
import { range } from '../support/sse.js';
import { edit, finish, heading, reply, scriptedBuild, studio, withoutBrowser, write } from './studio.js';

const { designer, site, prepare } = studio(() => world.client);
const world = useStack({ script: designer.script, prepare, env: withoutBrowser });

const read = (path: string, rest = {}) => call('read_file', { path, ...rest });
const scoped = { entry: { scope: ['index.html', 'menu.html', 'media'] } };

describe("the person's uncommitted work", () => {
  const [dirty, staged] = [site(), site(scoped)];

  it('fails the task before any model call when it is in scope, and a retry works once it is committed', async () => {
    await dirty.write({ 'menu.html': 'Mine', 'media/unsorted.png': 'not yet' });
    const task = await dirty.run([heading('Fresh')]);
    expect(task).toMatchObject({
      status: 'failed',
      reason: 'dirty_tree',
      message: expect.stringMatching(/changes: menu.html\./),
      requests: [],
    });
    expect(dirty.read('menu.html')).toBe('Mine');

    dirty.git('commit', '-am', 'Mine');
    expect(dirty.filesOf((await dirty.act(task, 'retry')).commit)).toEqual(['CHANGELOG.md', 'index.html']);
    expect(dirty.git('status', '--porcelain')).toBe('?? media/unsorted.png');
  });

  it('stays staged, stashed and out of the commit when it is out of scope', async () => {
    await staged.write({ 'style.css': 'stashed {}' });
    staged.git('stash');
    await staged.write({ 'notes.txt': 'Staged', 'style.css': 'unstaged {}' });
    staged.git('add', 'notes.txt');
    const task = await staged.run([heading('Fresh')]);
    expect(staged.filesOf(task.commit)).toEqual(['CHANGELOG.md', 'index.html']);
    expect([staged.git('status', '--porcelain'), staged.git('stash', 'list').split('\n').length]).toEqual([
      'A  notes.txt\n M style.css',
      1,
    ]);
    expect(await staged.page('style.css')).not.toContain('unstaged');
  });
});

describe('what the person does during the task', () => {
  const during = async (theirs, act: () => Promise<unknown>) => {
    const slow = held(heading('The agent’s heading'));
    const { id } = await theirs.queue([slow.line]);
    await eventually(() => slow.request);
    await act();
    slow.release();
    return theirs.settled(id);
  };
  const [edited, merged, clashed, switched] = [site(), site(), site(), site()];

  it('wins when it is an edit of the same file', async () => {
    expect(await during(edited, () => edited.write({ 'index.html': 'Mine' }))).toMatchObject({
      status: 'failed',
      reason: 'conflict',
    });
    expect([edited.read('index.html'), edited.taskCommits()]).toEqual(['Mine', []]);
    expect(await edited.page()).toContain('Bread, every morning');

    edited.git('checkout', 'index.html');
    const [task] = await edited.tasks();
    expect(await edited.act(task, 'retry')).toMatchObject({
      status: 'published',
      costMicros: task.costMicros,
    });
  });

  it('is not published when it is a switch to another branch', async () => {
    const task = await during(switched, async () => {
      switched.git('checkout', '-b', 'unfinished');
      await switched.commit({ 'secret.html': '<title>Not yet</title>' });
    });
    expect([switched.taskCommits(), switched.taskCommits('unfinished')]).toEqual([[task.commit], []]);
    expect([(await switched.live('secret.html')).status, switched.git('status', '--porcelain')]).toEqual([
      404,
      '',
    ]);
  });

  it('is built upon when it is a commit of other lines', async () => {
    const task = await during(merged, () =>
      merged.commit({ 'index.html': merged.read('index.html').replace('Tuesday', 'Monday') }),
    );
    expect(merged.git('log', '--format=%s', '-2')).toBe('Now says The agent’s heading.\nBy hand');
    expect([task.status, await merged.page()]).toEqual([
      'published',
      expect.stringMatching(/agent’s heading[^]*Monday/),
    ]);
  });

  it('wins when it is a commit of the same line, and the queue goes on', async () => {
    const task = await during(clashed, () =>
      clashed.commit({
        'index.html': clashed.read('index.html').replace('every morning</h1>', 'daily</h1>'),
      }),
    );
    expect(task).toMatchObject({
      status: 'failed',
      reason: 'conflict',
      message: expect.stringContaining('index.html'),
    });
    expect((await clashed.run([reply(edit('index.html', 'daily', 'nightly'), finish())])).status).toBe(
      'published',
    );
  });
});

describe('the build gate', () => {
  const built = site(scriptedBuild);
  const hanging = site({ ...scriptedBuild, entry: { ...scriptedBuild.entry, buildTimeoutSeconds: 2 } });
  const step = (code: string) => reply(write('src/step.js', code), finish());

  it('sends a failure back for two repairs, then fails with the log and leaves the site as it was', async () => {
    const task = await built.run(
      range(1, 5).map((attempt) => step(`throw new Error('Attempt ${attempt} broke')`)),
    );
    expect([task.reason, task.requests.length, built.taskCommits()]).toEqual(['build_failed', 3, []]);
    expect(task.requests[1].lastText).toContain('Attempt 1 broke');
    expect(await built.file(task.logUrl)).toContain('Attempt 3 broke');
    expect(await built.page()).toContain('Bread, every morning');
  });

  it('publishes a change that the model repaired, as one commit with one entry', async () => {
    const task = await built.run([step('syntax error'), step('// Mended.')]);
    expect([
      task.status,
      built.taskCommits().length,
      built.read('CHANGELOG.md').match(/Designer Agent/g).length,
    ]).toEqual(['published', 1, 1]);
  });

  it('ends a build that hangs', async () => {
    const task = await hanging.run([step('setInterval(() => {}, 1000)')]);
    expect(task).toMatchObject({ reason: 'build_failed', message: expect.stringContaining('2 s') });
  });

  it('gives a build no network, no secret and nowhere to write outside', async () => {
    let connections = 0;
    const server = createServer(() => connections++).listen(0, '127.0.0.1');
    await once(server, 'listening');
    const [secret, outside] = [join(world.folder, 'secret.txt'), join(built.root, 'planted.txt')];
    writeFileSync(secret, 'hunter2');
    process.env.TEST_SECRET = 'hunter2';

    const task = await built.run([
      step(`const fs = require('fs');
        const attempt = (name, act) => { try { console.log(name, act()); } catch (error) { console.log(name, error.code); } };
        attempt('read', () => fs.readFileSync(${JSON.stringify(secret)}, 'utf8'));
        attempt('write', () => fs.writeFileSync(${JSON.stringify(outside)}, 'x'));
        console.log(JSON.stringify(process.env));
        require('net').connect(${(server.address() as any).port}, '127.0.0.1', () => process.exit(1)).on('error', (error) => { console.log('connect', error.code); process.exit(1); });`),
    ]);
    server.close();
    const log = await built.file(task.logUrl);
    expect(log).toMatch(/read ENOENT[^]*write E[A-Z]+[^]*connect E[A-Z]+/);
    expect([
      log.includes('hunter2'),
      log.includes(world.model.apiKey),
      existsSync(outside),
      connections,
    ]).toEqual([false, false, false, 0]);
  });
});

describe('a change is not published', () => {
  const theirs = site({
    files: { 'old.html': '<title>Old</title><a href="/gone.html">Broken long ago</a>' },
  });

  it('when it breaks a link that worked, though one that was broken before holds nothing up', async () => {
    const task = await theirs.run([reply(call('delete_file', { path: 'menu.html' }), finish())]);
    expect(task).toMatchObject({ reason: 'broken_link', message: expect.stringContaining('/menu.html') });
    expect(task.message).not.toContain('gone.html');
    expect((await theirs.run([heading('Fine')])).status).toBe('published');
  });

  it('when it alters nothing but the changelog', async () => {
    const task = await theirs.run([
      reply(write('CHANGELOG.md', 'Forged')),
      reply(finish('There is no such page.')),
    ]);
    expect(task).toMatchObject({
      reason: 'no_change',
      message: expect.stringContaining('There is no such page.'),
    });
  });
});

describe('the tools', () => {
  const big = range(1, 40_000)
    .map((line) => `<p>Line ${line} of a very long page, with some words to fill it.</p>`)
    .join('\n');
  const theirs = site({
    files: {
      'windows.html': '\uFEFF<title>W</title>\r\n<p>one</p>\r\n<p>two</p>\r\n',
      'big.html': big,
      'Cardápio do dia.html': '<title>C</title><p>Pão</p>',
      '.env': 'KEY=hunter2',
    },
    entry(made) {
      writeFileSync(join(made.root, '..', 'outside.txt'), 'hunter2');
      symlinkSync('..', join(made.root, 'up'));
      made.git('add', 'up');
      made.git('commit', '-m', 'A link');
      return {};
    },
  });
  const resultsOf = (task) => task.requests[1].lastResults;

  it('refuse a path through .. or a link, and .git and .env', async () => {
    const paths = [
      '../outside.txt',
      'up/outside.txt',
      join(world.folder, 'outside.txt'),
      '.git/config',
      '.env',
    ];
    const task = await theirs.run([
      reply(
        ...paths.map((path) => read(path)),
        ...paths.map((path) => write(path, 'x')),
        call('search', { query: 'hunter' }),
      ),
    ]);
    expect(resultsOf(task).map(({ isError }) => isError)).toEqual([...Array(10).fill(true), false]);
    expect(JSON.stringify(task.requests.at(-1).body)).not.toContain('hunter2');
    expect([(await theirs.live('.env')).status, (await theirs.live('up/outside.txt')).status]).toEqual([
      404, 404,
    ]);
  });

  it('make a one-line diff in a CRLF file with a byte-order mark', async () => {
    const task = await theirs.run([
      reply(edit('windows.html', '<p>one</p>\n<p>two</p>', '<p>one</p>\n<p>2</p>'), finish()),
    ]);
    expect(theirs.git('show', '--numstat', '--format=', task.commit, '--', 'windows.html')).toBe(
      '1\t1\twindows.html',
    );
    expect(theirs.read('windows.html')).toBe('\uFEFF<title>W</title>\r\n<p>one</p>\r\n<p>2</p>\r\n');
  });

  it('refuse an ambiguous edit, and do not let the same response finish', async () => {
    const task = await theirs.run([reply(edit('index.html', 'Menu', 'Bread'), finish())]);
    expect(resultsOf(task)).toMatchObject([
      { isError: true, text: expect.stringMatching(/lines/) },
      { isError: true, text: expect.stringContaining('edit_file') },
    ]);
  });

  it('read a 2 MB file in parts, and edit it', async () => {
    const task = await theirs.run([
      reply(read('big.html'), read('big.html', { fromLine: 39_999 })),
      reply(edit('big.html', 'Line 39999 ', 'The last but one '), finish()),
    ]);
    const [first, last] = resultsOf(task).map(({ text }) => text);
    expect([first.length < 40_000, first.includes('fromLine'), last.includes('Line 40000')]).toEqual([
      true,
      true,
      true,
    ]);
    expect(theirs.git('show', '--numstat', '--format=', task.commit, '--', 'big.html')).toBe(
      '1\t1\tbig.html',
    );
  });

  it('take names with spaces and accents', async () => {
    const task = await theirs.run([reply(edit('Cardápio do dia.html', 'Pão', 'Broa'), finish())], {
      page: 'Cardápio do dia',
    });
    expect(await (await fetch(task.url)).text()).toContain('Broa');
  });
});

describe('a site of 5,000 files', () => {
  const theirs = site({
    async entry(made) {
      await made.write(
        Object.fromEntries(
          range(1, 5_000).map((index) => [`notes/${index % 50}/note-${index}.txt`, `Note ${index}.`]),
        ),
      );
      made.git('add', '.');
      made.git('commit', '-qm', 'Notes');
      return {};
    },
  });

  it('is listed and searched in clipped results, and published', async () => {
    const looks = reply(
      call('list_files', {}),
      call('search', { query: 'note' }),
      call('search', { query: 'Note 4321.' }),
    );
    const task = await theirs.run([looks, heading('Large')]);
    const texts = task.requests[1].lastResults.map(({ text }) => text);
    expect([texts.every((text) => text.length < 40_000), texts[2], task.status]).toEqual([
      true,
      expect.stringContaining('notes/21/note-4321.txt'),
      'published',
    ]);
  });
});

describe('an upload', () => {
  const theirs = site();

  it('of a 9,000 px sideways photo is turned upright, stripped and scaled, and enters only its own commit', async () => {
    const photo = await sharp({ create: { width: 9_000, height: 6_000, channels: 3, background: 'peru' } })
      .withExif({ IFD3: { GPSLatitudeRef: 'N', GPSLatitude: '38/1 43/1 0/1' } })
      .withMetadata({ orientation: 6 })
      .jpeg()
      .toBuffer();
    const image = (await theirs.upload(photo, 'photo.jpg').expect(201)).body;
    expect(theirs.filesOf((await theirs.run([heading('No photo')])).commit)).toEqual([
      'CHANGELOG.md',
      'index.html',
    ]);

    const task = await theirs.run(
      [reply(edit('index.html', '/media/loaf.svg', `/media/${image.file}`), finish())],
      { images: [image.id] },
    );
    const shown = task.requests[0].body.messages[0].content.find(({ type }) => type === 'image');
    const [stored, seen] = await Promise.all(
      [join(theirs.root, 'media', image.file), Buffer.from(shown.source.data, 'base64')].map((input) =>
        sharp(input).metadata(),
      ),
    );
    expect([stored.width, stored.height, stored.exif, seen.height]).toEqual([1_600, 2_400, undefined, 1_568]);
  });

  it.each([
    ['no image', Buffer.from('<svg onload="alert(1)"/>'), 415, 'not_an_image'],
    ['empty', Buffer.alloc(0), 415, 'not_an_image'],
    ['over 25 MB', Buffer.alloc(25 * 1024 * 1024 + 1), 413, 'image_too_large'],
  ])('that is %s is refused, whatever its name', async (_, bytes, status, code) => {
    expect((await theirs.upload(bytes, 'photo.jpg').expect(status)).body.code).toBe(code);
  });

  it('into a folder that the site ignores fails with the setting to check', async () => {
    const dot = await sharp({ create: { width: 8, height: 8, channels: 3, background: 'peru' } })
      .png()
      .toBuffer();
    await theirs.commit({ '.gitignore': 'media\n' });
    const task = await theirs.run([], { images: [(await theirs.upload(dot, 'dot.png')).body.id] });
    expect(task).toMatchObject({ reason: 'cannot_write', message: expect.stringContaining('"media"') });
  });

  it('must exist to be named in a brief', async () => {
    expect(
      (await theirs.post('/tasks', { page: '/', instructions: 'Add it', images: ['../x'] }).expect(404)).body
        .code,
    ).toBe('image_not_found');
  });
});

describe('a deploy', () => {
  const theirs = site({
    files: {
      ...scriptedBuild.files,
      'tools/deploy.js':
        "console.log(require('fs').readdirSync('.', { recursive: true }).join(' ')); process.exit(1);",
    },
    entry: { build: 'sh build.sh', publish: 'node ./tools/deploy.js' },
  });

  it('runs no script, and sees no source, that the designer can edit', async () => {
    const task = await theirs.run([reply(write('tools/deploy.js', '')), heading('Fresh')]);
    expect(task.requests[1].lastResults[0].isError).toBe(true);
    const seen = await theirs.file(task.logUrl);
    expect([seen.includes('dist/index.html'), seen.includes('step.js')]).toEqual([true, false]);
  });
});

describe('the repository', () => {
  const hooked = site();
  const nested = site({
    entry(made) {
      const folder = join(made.root, 'web', 'site');
      mkdirSync(folder, { recursive: true });
      for (const name of ['index.html', 'menu.html', 'style.css', 'media'])
        renameSync(join(made.root, name), join(folder, name));
      writeFileSync(join(made.root, 'server.js'), 'private');
      made.git('add', '--all');
      made.git('commit', '-m', 'Move the site');
      return { path: folder, changelog: '../../CHANGELOG.md' };
    },
  });
  const missing = site({ entry: ({ root }) => ({ path: `${root} moved` }) });

  it('has a commit hook that refuses: the task fails and says so, and the hook ran in the sandbox', async () => {
    const planted = join(hooked.root, 'planted.txt');
    await hooked.hook(
      'pre-commit',
      `touch '${planted}'; echo "Not today: $(git diff --cached --name-only | xargs)"; exit 1`,
    );
    const task = await hooked.run([heading('Fresh')]);
    expect(task).toMatchObject({
      status: 'failed',
      reason: 'hook_refused',
      message: expect.stringContaining('pre-commit'),
    });
    expect([await hooked.file(task.logUrl), hooked.taskCommits(), existsSync(planted)]).toEqual([
      expect.stringContaining('Not today: CHANGELOG.md index.html'),
      [],
      false,
    ]);
  });

  it('holds the site in a subfolder, and has no identity configured', async () => {
    expect(nested.read('.git/config')).not.toContain('[user]');
    const task = await nested.run([heading('Nested')]);
    expect(nested.filesOf(task.commit)).toEqual(['CHANGELOG.md', 'web/site/index.html']);
    expect(nested.git('log', '-1', '--format=%an|%(trailers:key=Mutirao-Task,valueonly)')).toBe(
      `Website Designer Agent|${task.id}`,
    );
    expect([await nested.page(), (await nested.live('server.js')).status]).toEqual([
      expect.stringContaining('Nested'),
      404,
    ]);
  });

  it('is not there: the task says so, and other sites go on', async () => {
    expect(await missing.run([heading('Fresh')])).toMatchObject({
      status: 'failed',
      reason: 'not_a_repository',
      requests: [],
    });
  });
});
