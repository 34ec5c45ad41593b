import { execFile } from 'node:child_process';
import { readdir, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { promisify } from 'node:util';
import request from 'supertest';
import { packagePath, packageVersion } from '#settings';
import { useFolders } from '../support/folders.js';
import { finished, killAll, mutirao } from '../support/processes.js';

const run = async (program: string, args: string[], cwd: string) =>
  (await promisify(execFile)(program, args, { cwd })).stdout.trim();

const makeFolder = useFolders();
let folder: string;
let installed: string;
let packed: string[];

beforeAll(async () => {
  // The lockfile pins the versions, so that a new release of a library cannot fail this.
  // npm keeps from it only what the tarball asks for.
  folder = await makeFolder({
    'package.json': '{}',
    'package-lock.json': await readFile(packagePath('package-lock.json')),
  });
  installed = join(folder, 'node_modules', 'mutirao');
  const tarball = `./mutirao-${packageVersion}.tgz`;
  await run('npm', ['pack', '--ignore-scripts', '--pack-destination', folder], packagePath());
  packed = (await run('tar', ['-tzf', tarball], folder)).replaceAll(/^package\//gm, '').split('\n');
  await run('npm', ['install', '--prefer-offline', '--no-audit', tarball], folder);
}, 300_000);

afterEach(killAll);

test('holds every text and template that lies beside the code', async () => {
  const tracked = await run('git', ['ls-files', 'design', 'gateway', 'libs', 'services'], packagePath());
  const notReadAtRunTime = /\.ts$|\/samples\/|\/\.prettierrc$/;
  const needed = tracked.split('\n').filter((path) => !notReadAtRunTime.test(path));
  expect(needed).toContain('services/criativo/identity.md');
  expect(needed.filter((path) => !packed.includes(path))).toEqual([]);
});

test('holds no tests, sources or leftovers of the build', () => {
  expect(packed.filter((path) => /(^|\/)test\/|\.spec\.|\.(tsx?|map|tsbuildinfo)$/.test(path))).toEqual([]);
});

test('installs the command, and none of the tools that build it', async () => {
  const command = join(folder, 'node_modules', '.bin', 'mutirao');
  expect(await run(command, ['--version'], folder)).toBe(packageVersion);
  const packages = await readdir(join(folder, 'node_modules'));
  expect(packages.filter((name) => ['jest', 'typescript', 'vite'].includes(name))).toEqual([]);
});

test('runs the example, to a prototype in the design system', async () => {
  const { code, stdout, stderr } = await finished(['example'], {}, folder, installed);
  expect({ code, stderr }).toEqual({ code: 0, stderr: '' });
  expect(stdout).toContain('published at /services.html');
  expect(await readFile(join(folder, 'mutirao-example', 'prototype.html'), 'utf8')).toContain('light-dark(');
});

test('starts, and serves the web client with all that its first page names', async () => {
  const server = mutirao(['start'], { PORT: '0' }, folder, installed);
  const site = request((await server.printed(/ready at (\S+)/))[1]);

  const { text } = await site.get('/').accept('html').expect(200);
  const assets = text.match(/\/assets\/[^"]+/g);
  expect(assets).toEqual(expect.arrayContaining([expect.stringMatching(/\.js$/)]));
  for (const path of assets) {
    const { body } = await site.get(path).responseType('blob').expect(200);
    expect(body.equals(await readFile(packagePath('dist', 'web', path)))).toBe(true);
  }
  expect(await server.kill('SIGTERM')).toBe(0);
});
