import { execFileSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { chmod, readFile, rm, stat } from 'node:fs/promises';
import { join } from 'node:path';
import sharp from 'sharp';
import { Access } from '#access';
import { readNatsAddress } from '#launcher';
import { connectBus, connectionOptions, EventLog } from '#log';
import { type ScriptedModel, startScriptedModel } from '#scripted-model';
import { type Files, useFolders, writeFiles } from '../support/folders.js';
import { finished, freePort, killAll, mutirao } from '../support/processes.js';
import { copyFixture } from './fixture.js';

const newFolder = useFolders();
const configIn = async (folder: string, file = 'mutirao.config.json') =>
  JSON.parse(await readFile(join(folder, file), 'utf8'));
const refusal = (cause: string | RegExp) => ({ code: 1, stderr: expect.stringMatching(cause) });

/** A folder to run in, with the plain site in `bakery` and these files committed with it. */
async function withBakery(siteFiles: Files = {}, files: Files = {}) {
  const folder = await newFolder(files);
  writeFiles(join(folder, 'bakery'), siteFiles);
  await copyFixture('plain', join(folder, 'bakery'));
  return folder;
}
const building = (build: string) => ({ 'package.json': JSON.stringify({ scripts: { build } }) });

afterAll(killAll);

describe('site add', () => {
  it('creates the file that MUTIRAO_CONFIG names, with a path relative to it, and refuses the id again', async () => {
    const folder = await withBakery();
    const add = () => finished(['site', 'add', 'bakery'], { MUTIRAO_CONFIG: 'etc/new.json' }, folder);
    expect(await add()).toMatchObject({
      code: 0,
      stdout: expect.stringMatching(/2 pages[^]*published as \/CHANGELOG.md[^]*Restart/),
    });
    expect((await configIn(folder, 'etc/new.json')).sites.bakery).toMatchObject({ path: '../bakery' });
    expect(execFileSync('git', ['status', '--porcelain'], { cwd: join(folder, 'bakery') })).toHaveLength(0);
    expect(await add()).toMatchObject(refusal('already has a site "bakery"'));
  });

  it('keeps the comments and line ends of the configuration file', async () => {
    const folder = await withBakery(
      {},
      { 'mutirao.config.json': '// Ours\r\n{\r\n  "prices": {},\r\n}\r\n' },
    );
    expect(await finished(['site', 'add', 'bakery'], {}, folder)).toMatchObject({ code: 0 });
    expect(await readFile(join(folder, 'mutirao.config.json'), 'utf8')).toMatch(
      /^\/\/ Ours\r\n\{\r\n {2}"prices": \{\},\r\n {2}"sites": \{\r\n {4}"bakery"/,
    );
  });

  it('runs the build, says that it leaves the changelog out, and keeps the rest of the file', async () => {
    const before = { prices: { local: { input: 0, output: 0 } }, sites: { old: { path: 'old' } } };
    const folder = await withBakery(
      { ...building('cp index.html dist/'), 'dist/.keep': '' },
      { 'mutirao.config.json': JSON.stringify(before, null, '\t') },
    );
    const file = join(folder, 'mutirao.config.json');
    await chmod(file, 0o600);
    expect(
      await finished(['site', 'add', 'bakery', '--id', 'sol', '--name', 'Pão'], {}, folder),
    ).toMatchObject({
      code: 0,
      stdout: expect.stringContaining('does not publish CHANGELOG.md'),
    });
    const sol = expect.objectContaining({ name: 'Pão', build: 'npm run build', output: 'dist' });
    expect(await configIn(folder)).toEqual({ ...before, sites: { ...before.sites, sol } });
    expect(await readFile(file, 'utf8')).toMatch(/^\{\n\t"prices"/);
    expect((await stat(file)).mode & 0o777).toBe(0o600);

    const { code, stdout } = await finished(['doctor'], {}, folder);
    expect(code).toBe(1);
    expect(stdout).toMatch(/ok +sandbox[^]*FAIL site old .*no folder[^]*ok +site sol .*on main/);
  });

  it('shows the log of a build that fails, and writes the entry to be edited', async () => {
    const folder = await withBakery(building('echo the oven is cold && exit 3'));
    expect(await finished(['site', 'add', 'bakery'], {}, folder)).toMatchObject(
      refusal(/\n {2}the oven is cold[^]*edit "build".*sites\.bakery/),
    );
    expect((await configIn(folder)).sites.bakery.build).toBe('npm run build');
  });

  it.each([
    [['loose'], 'git init'],
    [['loose', '--id', 'Not An Id'], 'lower-case'],
  ])('writes nothing for %j', async (args, cause) => {
    const folder = await newFolder({ 'loose/index.html': '<h1>Loose</h1>' });
    expect(await finished(['site', 'add', ...args], {}, folder)).toMatchObject(refusal(cause));
    expect(existsSync(join(folder, 'mutirao.config.json'))).toBe(false);
  });
});

describe('brief, with nothing running', () => {
  it('says so, with or without a token, and starts nothing', async () => {
    const folder = await newFolder();
    const env = { MUTIRAO_OWNER_TOKEN: 'token', PORT: String(await freePort()) };
    const runs = [finished(['brief', 'Hello'], {}, folder), finished(['site', 'rebuild'], env, folder)];
    for (const run of await Promise.all(runs)) expect(run).toMatchObject(refusal('^Mutirão is not running'));
    expect(existsSync(join(folder, '.mutirao'))).toBe(false);
  });

  it('names the encoding as what is wrong with a draft', async () => {
    const folder = await newFolder({ 'draft.txt': Buffer.from('Pão', 'latin1') });
    expect(await finished(['brief', 'Use it', '--draft', 'draft.txt'], {}, folder)).toMatchObject(
      refusal('draft.txt is not UTF-8'),
    );
  });
});

describe('brief and site rebuild, with Mutirão running', () => {
  let folder: string;
  let model: ScriptedModel;
  let heard = '';
  const run = (...args: string[]) => finished(args, {}, folder);

  beforeAll(async () => {
    const photo = sharp({ create: { width: 40, height: 30, channels: 3, background: 'tan' } });
    folder = await withBakery(
      {},
      {
        'mutirao.config.json': JSON.stringify({ sites: { bakery: { path: 'bakery', qa: { autofix: [] } } } }),
        'draft.txt': '\uFEFFPão de ló',
        'pão de ló.png': await photo.png().toBuffer(),
      },
    );
    model = await startScriptedModel({
      script({ body }) {
        heard = JSON.stringify(body.messages);
        const edit = { path: 'index.html', oldText: '</h1>', newText: '</h1><p>Fresh today</p>' };
        const input = { summary: 'Added what is fresh.', ownerNote: 'Send a price.' };
        const finish = { name: 'finish', input };
        return { calls: [{ name: 'edit_file', input: edit }, finish] };
      },
    });
    const env = { PORT: '0', ANTHROPIC_BASE_URL: model.url, ANTHROPIC_API_KEY: model.apiKey };
    await mutirao(['start'], env, folder).printed(/ready at/);
  });
  afterAll(async () => {
    await killAll();
    await model.close();
  });

  it('sends the draft, image and videos, and follows the task to its live link', async () => {
    const { code, stdout, stderr } = await run(
      ...['brief', 'Say what is fresh', '--draft', 'draft.txt', '--image', 'pão de ló.png'],
      ...['--video', 'https://video.example.com/1', '--video', 'https://video.example.com/2'],
    );
    expect([code, stderr]).toEqual([0, '']);
    const [, url] =
      /Added what is fresh.\nNote for you: Send a price.\nPublished as commit \w{7}: (\S+)/.exec(stdout);
    expect(await (await fetch(url)).text()).toContain('Fresh today');
    const changelog = await readFile(join(folder, 'bakery', 'CHANGELOG.md'), 'utf8');
    expect([changelog.includes('what is fresh'), changelog.includes('a price')]).toEqual([true, false]);
    expect(heard).toMatch(/example.com\/1.*example.com\/2.*media\/pao-de-lo.*<draft>\\nPão de ló/);
  });

  it('fails with the reason, and still rebuilds', async () => {
    writeFiles(folder, { 'bakery/unfinished.html': 'Mine' });
    const [dirty, noImage, noSite] = await Promise.all([
      run('brief', 'Again'),
      run('brief', 'Again', '--image', 'draft.txt'),
      run('site', 'rebuild', 'butcher'),
    ]);
    expect(dirty).toMatchObject(refusal(/dirty_tree.*unfinished.html/));
    expect(noImage).toMatchObject(refusal('^draft.txt: '));
    expect(noSite).toMatchObject(refusal('no site "butcher", only bakery'));
    expect(await run('site', 'rebuild')).toMatchObject({
      code: 0,
      stdout: expect.stringContaining('Published: http'),
    });
    await rm(join(folder, 'bakery/unfinished.html'));
  });

  it('returns at once with --no-wait', async () => {
    expect(await run('brief', 'Again', '--site', 'bakery', '--no-wait')).toMatchObject({
      code: 0,
      stdout: expect.stringMatching(/^Queued as task \S+\n$/),
    });
  });

  it('has left no token behind', async () => {
    const { url, token } = await readNatsAddress(join(folder, '.mutirao'));
    const bus = await connectBus(connectionOptions([url], token));
    const { state } = await new Access(await EventLog.open(bus)).read();
    await bus.connection.close();
    expect([...state.credentials.values()].map(({ kind }) => kind)).toEqual(['link']);
  });
});
