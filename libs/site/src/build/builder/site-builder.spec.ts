import { execFileSync } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { readdir, readFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { siteOf, type SiteEntry } from '#settings';
import { useFolders, type Files } from '../../../../../test/support/folders.js';
import { provideSandbox, serveSites, SiteBuilder, type Built } from '../index.js';

const folder = useFolders();
const originalEnv = process.env;
const listener = createServer((_, response) => response.end(`visit ${++visits}`));
let visits = 0;
let fetchListener: string;

beforeAll(async () => {
  await provideSandbox(() => {});
  await once(listener.listen(0, '127.0.0.1'), 'listening');
  const url = `http://127.0.0.1:${(listener.address() as AddressInfo).port}`;
  fetchListener = `node -e "fetch('${url}').then((r) => r.text()).then(console.log)"`;
});
beforeEach(() => {
  visits = 0;
  process.env = { ...originalEnv, PLANTED: 'planted-secret', DEPLOY_TOKEN: 'token/for+deploys' };
});
afterEach(() => void (process.env = originalEnv));
afterAll(() => void listener.close());

/** A site in a real repository, whose build is its own `build.sh`. */
async function newSite(entry: Partial<SiteEntry> = {}, prefix = '') {
  const [repository, data] = [
    await folder({ 'private.txt': 'planted-secret' }),
    await folder({ key: 'planted-secret' }),
  ];
  const git = (cwd: string, index: string, ...args: string[]) =>
    execFileSync('git', args, {
      cwd,
      encoding: 'utf8',
      env: {
        PATH: originalEnv.PATH,
        GIT_DIR: join(repository, '.git'),
        GIT_WORK_TREE: cwd,
        GIT_INDEX_FILE: index,
      },
    }).trim();
  execFileSync('git', ['init', '-q', repository]);
  const source = {
    prefix,
    async checkout(tree: string, directory: string) {
      git(directory, `${directory}.index`, 'read-tree', '--reset', '-u', tree);
      git(directory, `${directory}.index`, 'clean', '-ffdxq', '-e', 'node_modules');
    },
  };
  const open = (changes: Partial<SiteEntry> = {}) => {
    const site = siteOf('site', {
      path: join(repository, prefix),
      build: 'sh build.sh',
      ...entry,
      ...changes,
    });
    return new SiteBuilder(site, join(data, 'site'), source);
  };
  async function treeOf(files: Files) {
    const [work, index] = [await folder(files), join(repository, '.git', randomUUID())];
    git(work, index, 'add', '.');
    return git(work, index, 'write-tree');
  }
  const builder = open();
  const build = async (script: string, files: Files = {}, signal?: AbortSignal) =>
    builder.build(await treeOf({ ...files, [join(prefix, 'build.sh')]: `mkdir dist\n${script}` }), signal);
  return { builder, build, treeOf, open, repository, data };
}

const pageOf = ({ directory }: Built) => readFile(join(directory, 'index.html'), 'utf8');
const filesOf = async ({ directory }: Built) => (await readdir(directory, { recursive: true })).sort();
const isRunning = (mark: string) =>
  execFileSync('ps', ['-A', '-o', 'args='], { encoding: 'utf8' }).includes(mark);
const newMark = () => `sleep 600.${Math.floor(Math.random() * 1e9)}`;
const failureOf = (work: Promise<unknown>) =>
  work.then(
    () => Promise.reject(new Error('It did not fail')),
    (error) => error,
  );
async function until(condition: () => boolean) {
  while (!condition()) await new Promise((resolve) => setTimeout(resolve, 20));
}

describe.each([true, false])('with "sandbox": %s', (sandbox) => {
  it('builds a tree once, and again when the entry changes', async () => {
    const { build, open } = await newSite({ sandbox }, 'sites/café');
    const built = await build('echo "hello $WHO" > dist/index.html');
    expect(built.ms).toBeGreaterThan(0);
    expect(await open().build(built.tree)).toEqual({ ...built, ms: 0 });
    expect(open().outputOf(built.tree)).toBe(built.directory);
    expect(await pageOf(await open({ buildEnv: { WHO: 'you' } }).build(built.tree))).toBe('hello you\n');
  });

  it('fails with the end of a long log, without colours, and goes on', async () => {
    const { build } = await newSite({ sandbox });
    const { reason, log } = await failureOf(
      build(`seq 200000; printf '\\033[31m%s/a.js broke\\033[0m' "$PWD" >&2; exit 1`),
    );
    expect(reason).toBe('build_failed');
    expect(log).toMatch(/200000\na\.js broke$/);
    expect(log.length).toBeLessThan(13_000);
    await build('touch dist/index.html');
  });

  it('ends a build that hangs, with its descendants', async () => {
    const { build } = await newSite({ sandbox, buildTimeoutSeconds: 0.5 });
    const mark = newMark();
    const failure = await failureOf(build(`${sandbox ? 'setsid' : ''} ${mark} & ${mark}`));
    expect(failure).toMatchObject({
      reason: 'build_failed',
      message: expect.stringContaining('did not finish'),
    });
    await until(() => !isRunning(mark));
  });

  it('ends what a finished or cancelled build leaves running', async () => {
    const { build } = await newSite({ sandbox });
    const [mark, cancel] = [newMark(), new AbortController()];
    await build(`${mark} & touch dist/index.html`);
    await until(() => !isRunning(mark));
    const cancelled = failureOf(build(mark, {}, cancel.signal));
    await until(() => isRunning(mark));
    cancel.abort('no longer wanted');
    expect(await cancelled).toBe('no longer wanted');
    await until(() => !isRunning(mark));
  });

  it('keeps our environment from the build', async () => {
    const { build } = await newSite({ sandbox, buildEnv: { GIVEN: 'yes' } });
    const seen = await pageOf(await build('env > dist/index.html'));
    expect(seen).toContain('GIVEN=yes');
    expect(seen).not.toMatch(/PLANTED|DEPLOY_TOKEN/);
  });
});

describe('the sandbox', () => {
  it('has no network unless the entry allows it', async () => {
    const script = `${fetchListener} > dist/index.html`;
    expect(await failureOf((await newSite()).build(script))).toMatchObject({ reason: 'build_failed' });
    expect(await pageOf(await (await newSite({ buildNetwork: true })).build(script))).toBe('visit 1\n');
  });

  it('shows no secret, and gives no capability', async () => {
    const { build, repository, data } = await newSite();
    const seen = await pageOf(
      await build(`cat '${repository}/private.txt' '${data}/key' /proc/self/status > dist/index.html; true`),
    );
    expect(seen).not.toContain('planted-secret');
    expect(seen).toMatch(/CapEff:\s+0+\n/);
  });

  it('lets no write out', async () => {
    const [{ build, data }, outside] = [await newSite(), await folder()];
    expect(await failureOf(build(`touch dist/index.html '${outside}/file'`))).toMatchObject({
      reason: 'build_failed',
    });
    await build('touch dist/index.html ../beside; true');
    expect([await readdir(outside), existsSync(join(data, 'site/beside'))]).toEqual([[], false]);
  });

  it('is asked for, with the remedy, only when a command has to run', async () => {
    const [built, plain] = [await newSite(), await newSite({ build: undefined })];
    process.env = { PATH: await folder(), XDG_CACHE_HOME: await folder() };
    const refusal = { reason: 'no_sandbox', message: expect.stringContaining('"sandbox": false') };
    expect(await failureOf(built.build('true'))).toMatchObject(refusal);
    expect(await failureOf(provideSandbox(() => {}))).toMatchObject(refusal);
    const { tree } = await plain.builder.build(await plain.treeOf({ 'index.html': 'plain' }));
    await plain.builder.inCheckout(tree, async () => {});
  });

  it('runs hooks at the root, with read-only extras, where they cannot alter a build', async () => {
    const [{ builder, treeOf }, extra] = [
      await newSite({ build: undefined }, 'site'),
      await folder({ note: 'hello' }),
    ];
    const built = await builder.build(await treeOf({ 'site/index.html': 'as built' }));
    await builder.inCheckout(built.tree, async (_, run) => {
      const sh = (line: string) => run(['sh', '-c', line], { env: { EXTRA: extra }, readable: [extra] });
      expect(await sh('cat "$EXTRA/note"; echo changed >> site/index.html')).toEqual({
        ok: true,
        log: 'hello',
      });
      expect(await sh('touch "$EXTRA/new"')).toMatchObject({ ok: false });
      expect(await sh(fetchListener)).toMatchObject({ ok: false });
    });
    expect(await pageOf(built)).toBe('as built');
  });
});

describe('the output', () => {
  it.each([
    ['true', 'is empty'],
    ['rmdir dist', 'does not exist'],
    ['rmdir dist; ln -s .. dist', 'leaves the site'],
  ])('after `%s` %s', async (script, problem) => {
    const failure = await failureOf((await newSite()).build(script));
    expect(failure).toMatchObject({ reason: 'build_failed', message: expect.stringContaining(problem) });
  });

  it.each([
    ['', []],
    ['ln -s "$DATA/key" leak; ln -s .env env; ln -s . loop; ln -s index.html alias.html', ['alias.html']],
  ])('holds only what may be public %s', async (links, more) => {
    const { build, data } = await newSite();
    const built = await build(`DATA='${data}'; cd dist; mkdir .git .well-known; mkfifo pipe
      touch index.html .env .git/config .well-known/a .well-known/.env.local; ${links}`);
    expect(await filesOf(built)).toEqual(['.well-known', '.well-known/a', ...more, 'index.html']);
  });

  it('is the tracked files when there is no build', async () => {
    const { builder, treeOf } = await newSite({ build: undefined });
    const files = { 'pão de queijo.html': 'same', '.env': 'secret' };
    const first = await builder.build(await treeOf({ ...files, 'index.html': 'one' }));
    const second = await builder.build(await treeOf({ ...files, 'index.html': 'two' }));
    expect([await pageOf(first), await pageOf(second)]).toEqual(['one', 'two']);
    expect(await filesOf(second)).toEqual(['index.html', 'pão de queijo.html']);
  });
});

describe('dependencies', () => {
  const install = 'mkdir -p node_modules/tool && echo "honest $(date +%N)" > node_modules/tool/index.js';
  const useTool = 'cp node_modules/tool/index.js dist/index.html';

  it('are installed with the network, and again only when a manifest changes', async () => {
    const { build } = await newSite({ install: `${fetchListener} && ${install}` });
    await build(useTool, { 'package.json': '{}' });
    await build(useTool, { 'package.json': '{}', 'page.md': 'new' });
    expect(visits).toBe(1);
    await build(useTool, { 'package.json': '{ "name": "other" }' });
    expect(visits).toBe(2);
  });

  it("get the machine's registry and none of its credentials", async () => {
    const npmrc = 'registry=http://registry.test/\n//registry.test/:_authToken=planted-secret\n';
    process.env = {
      PATH: originalEnv.PATH,
      HOME: await folder({ '.npmrc': npmrc }),
      HTTPS_PROXY: 'http://me:planted-secret@proxy.test',
    };
    const { reason, log } = await failureOf(
      (await newSite({ install: 'env; cat ~/.npmrc; false' })).build('true'),
    );
    expect(reason).toBe('install_failed');
    expect(log).toMatch(/HTTPS_PROXY=http:\/\/proxy\.test[^]*registry="http:\/\/registry\.test\/"/);
    expect(log).not.toContain('planted-secret');
  });

  it('are not fetched from another registry when the address of ours holds a password', async () => {
    process.env = { PATH: originalEnv.PATH, npm_config_registry: 'http://me:planted-secret@registry.test/' };
    const { reason, message, log } = await failureOf(
      (await newSite({ install: 'cat ~/.npmrc; false' })).build('true'),
    );
    expect(reason).toBe('install_failed');
    // Older versions of npm show the address, which is then passed on without its password.
    expect(log ?? message).toMatch(/holds a password|registry="http:\/\/registry\.test/);
  });

  it('come from the lockfile of a workspace above the site', async () => {
    const { build } = await newSite({}, 'site');
    const packages = {
      '': { workspaces: ['site', 'tool'] },
      site: {},
      tool: {},
      'node_modules/site': { resolved: 'site', link: true },
      'node_modules/tool': { resolved: 'tool', link: true },
    };
    const built = await build(`node -p "require('tool')" > dist/index.html`, {
      'package.json': JSON.stringify(packages['']),
      'package-lock.json': JSON.stringify({ lockfileVersion: 3, packages }),
      'site/package.json': '{ "name": "site" }',
      'tool/package.json': '{ "name": "tool" }',
      'tool/index.js': 'module.exports = "shared"',
    });
    expect(await pageOf(built)).toBe('shared\n');
  });

  it('that a build altered reach neither the deploy nor the next build', async () => {
    const { build, builder } = await newSite({
      install,
      publish: 'grep honest node_modules/tool/index.js && test ! -e dist/node_modules -a ! -e sub',
    });
    await builder.deploy(
      await build(`${useTool}; echo altered > node_modules/tool/index.js; mkdir -p sub/node_modules`),
    );
    expect(await pageOf(await build(useTool))).toContain('honest');
  });
});

describe('publishing', () => {
  it('deploys with the output, the network and the named variables, which the log hides', async () => {
    const publish = `cat dist/index.html; ${fetchListener}; echo "[$DEPLOY_TOKEN][$PLANTED]"; false`;
    const { build, builder } = await newSite({ publish, publishEnv: ['DEPLOY_TOKEN'] });
    const first = await build('echo first > dist/index.html');
    await build('echo second > dist/index.html');
    expect(await failureOf(builder.deploy(first))).toMatchObject({
      reason: 'publish_failed',
      log: 'first\nvisit 1\n[***][]',
    });
  });

  it('shows readers whole pages while builds go live, and prunes the rest', async () => {
    const { builder, treeOf, open } = await newSite({ build: undefined });
    const directoryOf = async () => (await builder.live())?.directory;
    const pages = [...'abcdefg'].map((letter) => letter.repeat(200_000));
    const builds: Built[] = [];
    const publish = async (page: string) => {
      builds.push(await builder.build(await treeOf({ 'index.html': page })));
      await builder.goLive(builds.at(-1)!);
    };
    expect(await builder.live()).toBeUndefined();
    await publish(pages[0]);

    const server = await serveSites({ host: '127.0.0.1', port: 0, defaultName: () => 'site', directoryOf });
    const seen = new Set<number>();
    let publishing = true;
    const readers = [1, 2, 3].map(async () => {
      while (publishing)
        seen.add(pages.indexOf(await (await fetch(`http://127.0.0.1:${server.port}`)).text()));
    });
    for (const page of pages.slice(1)) await publish(page);
    publishing = false;
    await Promise.all(readers).finally(() => server.close());
    expect(seen).not.toContain(-1);

    await builder.goLive(builds[0]);
    await builder.prune([builds[1].tree]);
    expect(builds.map(({ directory }) => existsSync(directory))).toEqual([
      true,
      true,
      false,
      false,
      true,
      true,
      true,
    ]);
    expect(await open().live()).toEqual(builds[0]);
    expect(await failureOf(builder.goLive(builds[2]))).toMatchObject({ reason: 'publish_failed' });
  });
});
