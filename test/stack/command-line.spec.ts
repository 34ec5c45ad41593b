import { existsSync } from 'node:fs';
import { mkdir, readdir, readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import request from 'supertest';
import { startScriptedModel } from '#scripted-model';
import { Client } from '../support/client.js';
import { removeFolder, scratchFolder } from '../support/one-process.js';
import { finished, killAll, mutirao } from '../support/processes.js';

let folder: string;
const run = (args: string, env = {}) => finished(args.split(' '), env, folder);

beforeEach(async () => void (folder = await scratchFolder()));
afterEach(async () => {
  await killAll();
  await removeFolder(folder);
});

it('starts with nothing configured, signs the owner in, and stops its children when it stops', async () => {
  const early = (await run('token')).stdout.trim();
  const stack = mutirao(['start'], { PORT: '0' }, folder);
  const [, url, firstLink] = await stack.printed(
    /ready at (\S+)\nSign in .*(\/sign-in\S+)\nNo model is configured.*ANTHROPIC_API_KEY/,
  );
  expect(await readdir(join(folder, '.mutirao'))).toEqual(
    expect.arrayContaining(['log', 'projections', 'repositories']),
  );

  const [link, token, second] = await Promise.all([run('link'), run('token'), run('start', { PORT: '0' })]);
  expect(second).toMatchObject({ code: 1, stderr: expect.stringContaining('Another Mutirão is using') });
  for (const path of [firstLink, link.stdout.trim().replace(url, '')]) {
    expect((await request(url).get(path)).headers['set-cookie']).toBeDefined();
  }
  await new Client(url, early).get('/api/me').expect(200);

  const session = await new Client(url, token.stdout.trim()).newSession();
  await session.talk('My own idea');
  expect((await session.event('agent.error')).payload).toMatchObject({
    reason: 'no_model',
    message: expect.stringContaining('ANTHROPIC_API_KEY'),
  });
  expect(await session.events('agent.response')).toEqual([]);

  const taken = await run('start', { PORT: new URL(url).port, MUTIRAO_DATA_DIR: 'other' });
  expect(taken).toMatchObject({
    code: 1,
    stderr: expect.stringMatching(/^Cannot listen on .* something else is using it/),
  });

  const nats = Number(await readFile(join(folder, '.mutirao/run/nats.pid'), 'utf8'));
  expect([await stack.kill('SIGINT'), stack.stderr]).toEqual([0, '']);
  expect(() => process.kill(nats, 0)).toThrow('ESRCH');
});

it("runs the example on a stack of its own, whatever the person's settings, and writes its pack", async () => {
  const { code, stdout, stderr } = await run('example --out pack', {
    DATABASE_URL: 'postgres://127.0.0.1:1/none',
  });
  expect([code, stderr]).toEqual([0, '']);
  expect(stdout).toMatch(
    /model-written[^]*I'm ready[^]*That click accepts[^]*prototype of 9 screens[^]*approves the plan/,
  );
  expect(await readFile(join(folder, 'pack/backlog.md'), 'utf8')).toContain('ST-13');
  expect(await readFile(join(folder, 'pack/prototype.html'), 'utf8')).not.toContain('<script');
  expect(existsSync(join(folder, '.mutirao'))).toBe(false);
});

it("does not write the example over a person's files", async () => {
  await mkdir(join(folder, 'mine'));
  await writeFile(join(folder, 'mine/README.md'), 'Mine');
  expect(await run('example --out mine')).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('README.md'),
  });
  expect([
    await readdir(join(folder, 'mine')),
    await readFile(join(folder, 'mine/README.md'), 'utf8'),
  ]).toEqual([['README.md'], 'Mine']);
});

it('has doctor check each part, and fail with the remedy', async () => {
  const model = await startScriptedModel({ script: () => ({ text: 'OK' }) });
  const env = { ANTHROPIC_BASE_URL: model.url, ANTHROPIC_API_KEY: model.apiKey };
  const [well, ill] = await Promise.all([
    run('doctor', env),
    run('doctor', {
      ...env,
      ANTHROPIC_API_KEY: 'wrong',
      DATABASE_URL: 'postgres://127.0.0.1:1/none',
      NATS_URL: 'nats://127.0.0.1:1',
      PATH: folder,
    }),
  ]);
  await model.close();
  expect(well).toMatchObject({
    code: 0,
    stdout: expect.stringMatching(
      /ok +Node[^]*nats-server[^]*ok +database[^]*ok +git[^]*sandbox[^]*browser[^]*ok +model/,
    ),
  });
  expect(ill.code).toBe(1);
  for (const remedy of ['NATS_URL', 'DATABASE_URL', 'Install git', 'ANTHROPIC_API_KEY'])
    expect(ill.stdout).toMatch(new RegExp(`FAIL.*${remedy}`));
});

it.each([
  ['start lawyer', {}, 'Choose one of gateway, criativo'],
  ['start po', {}, 'needs NATS_URL and DATABASE_URL'],
  ['start', { PORT: 'http' }, 'PORT: must be a whole number'],
  ['start', { DATABASE_URL: 'postgres://127.0.0.1:1/none' }, 'Check DATABASE_URL'],
])('refuses "%s" with %j in a sentence, without a stack', async (args, env, cause) => {
  const { code, stderr } = await run(args, env);
  expect([code, stderr]).toEqual([1, expect.stringContaining(cause)]);
  expect(stderr).not.toContain('    at ');
});
