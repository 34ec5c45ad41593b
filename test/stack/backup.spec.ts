import { createHash, randomBytes } from 'node:crypto';
import { existsSync } from 'node:fs';
import { mkdir, readdir, readFile, rm, stat, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { gunzipSync, gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { readNatsAddress, walkExample } from '#launcher';
import { connectBus, connectionOptions } from '#log';
import { loadSettings } from '#settings';
import { claimEmptyLog, fillLog } from '../../libs/launcher/src/backup/fill-log.js';
import { checkBackup, readBackup } from '../../libs/launcher/src/backup/read-file.js';
import { writeBackup } from '../../libs/launcher/src/backup/write-file.js';
import { openBus } from '../../libs/launcher/src/stack.js';
import { Teardown } from '../../libs/launcher/src/teardown.js';
import { openApiDocument } from '../../gateway/src/index.js';
import { Cast, held } from '../support/cast.js';
import { eventually, ownerToken } from '../support/client.js';
import { useStack } from '../support/one-process.js';
import { finished } from '../support/processes.js';

const cast = new Cast();
const world = useStack({ script: cast.script });
const inFolder = (...parts: string[]) => join(world.folder, ...parts);
const run = (args: string[], env = {}) => finished(args, env, world.folder);
const refusal = (text: string) => ({ code: 1, stdout: '', stderr: expect.stringContaining(text) });
const digest = (bytes: Buffer) => createHash('sha256').update(bytes).digest('hex');

async function recordsOf(file: string) {
  const records = [];
  for await (const record of readBackup(inFolder(file))) records.push(record);
  return records;
}

async function exportsOf(projectId: string) {
  const { parameters } = (await openApiDocument()).paths['/api/projects/{project}/export'].get;
  const formats: string[] = (parameters as any[]).find(({ name }) => name === 'format').schema.enum;
  expect(formats).toEqual(expect.arrayContaining(['markdown', 'prototype', 'events']));
  const exported = {};
  for (const format of formats) {
    const asked = world.client.get(`/api/projects/${projectId}/export?format=${format}`);
    exported[format] = digest((await asked.responseType('blob').expect(200)).body);
  }
  return exported;
}

it('restores into an empty install the same exports, objects and access, and resumes owed work', async () => {
  const { projectId } = await walkExample({ url: world.client.url, token: ownerToken }, () => undefined);
  const exported = await exportsOf(projectId);
  const image = randomBytes(300_000);
  await world.stack.runtime.objects.put('site/fotografía 1.png', image, { upload: '{}' });
  await world.stack.runtime.objects.put('site/empty.diff', Buffer.alloc(0));
  const token = (await run(['token'])).stdout.trim();
  const unanswered = held();
  const session = await cast.play(world.client, { criativo: [unanswered.line, { text: 'Still here.' }] });
  await session.say('A line\u2028separator, and 🚲').expect(202);
  await eventually(() => unanswered.request);

  expect(await run(['backup', 'running.gz'])).toMatchObject({ code: 0, stderr: '' });
  expect((await stat(inFolder('running.gz'))).mode & 0o777).toBe(0o600);
  unanswered.release();
  await session.idle();

  await world.restart(async () => {
    // The projections stay, as a database does when only NATS is lost.
    await rm(inFolder('.mutirao', 'log'), { recursive: true });
    expect((await run(['restore', 'running.gz'])).stdout).toMatch(/^Restored \d+ commits and 2 objects/);
    expect(existsSync(inFolder('.mutirao', 'projections'))).toBe(false);
    expect((await run(['backup', 'stopped.gz'])).code).toBe(0);
  });

  expect(await recordsOf('stopped.gz')).toEqual(await recordsOf('running.gz'));
  expect(await exportsOf(projectId)).toEqual(exported);
  expect(digest(await world.stack.runtime.objects.get('site/fotografía 1.png'))).toBe(digest(image));
  expect(await world.stack.runtime.objects.metadataOf('site/fotografía 1.png')).toEqual({ upload: '{}' });
  const listed = await world.client.get('/api/projects').set('Authorization', `Bearer ${token}`).expect(200);
  expect(listed.body.projects).toHaveLength(2);
  await session.idle();
  expect(JSON.stringify(await session.events('agent.response'))).toContain('Still here.');
  expect(await session.events('turn.ended')).toHaveLength(1);
});

it('takes a whole beginning of the log while it is being written, also by NATS_URL', async () => {
  const { url, token } = await readNatsAddress(inFolder('.mutirao'));
  const NATS_URL = url.replace('//', `//${token}@`);
  const session = await cast.play(world.client);
  let result;
  void run(['backup', 'busy.gz'], { NATS_URL, MUTIRAO_DATA_DIR: 'unused' }).then((ended) => (result = ended));
  while (!result) await session.talk('And another thing.');
  expect(result).toMatchObject({ code: 0 });

  const bus = await connectBus(connectionOptions([NATS_URL]));
  const commits = (await recordsOf('busy.gz')).filter((record) => record.commit);
  for (const [index, record] of commits.entries()) {
    const message = await bus.manager.streams.getMessage('MUTIRAO_LOG', { seq: index + 1 });
    expect(record).toEqual({ subject: message.subject, commit: message.string() });
  }
  await bus.connection.close();
  expect(commits.length).toBeGreaterThan((await recordsOf('running.gz')).length);
  expect(await run(['restore', 'busy.gz'], { NATS_URL, MUTIRAO_DATA_DIR: 'unused' })).toEqual(
    refusal('has a log that is not empty'),
  );
});

it('replaces no file, and writes none from the wrong folder or into a missing one', async () => {
  await mkdir(inFolder('kept'));
  await writeFile(inFolder('kept', 'mine'), 'mine');
  expect(await run(['backup', 'kept/mine'])).toEqual(refusal('exists'));
  await expect(writeBackup(inFolder('kept', 'mine'), [])).rejects.toMatchObject({ code: 'EEXIST' });
  expect(await run(['backup', 'kept/new'], { MUTIRAO_DATA_DIR: 'kept/data' })).toEqual(refusal('no log'));
  expect(await run(['backup', 'kept/missing/new'])).toEqual(refusal('No backup was written'));
  expect(await readdir(inFolder('kept'))).toEqual(['mine']);
  expect(await readFile(inFolder('kept', 'mine'), 'utf8')).toBe('mine');
});

it('notices a backup that is cut short or altered, before it touches the install', async () => {
  const whole = await readFile(inFolder('running.gz'));
  const text = gunzipSync(whole).toString();
  const check = async (bytes: Buffer) => {
    await writeFile(inFolder('bad.gz'), bytes);
    return checkBackup(inFolder('bad.gz')).catch((error) => error.message);
  };
  // The first ten bytes are gzip's own, and say nothing of the content.
  const place = fc.integer({ min: 10, max: whole.length - 1 });
  await fc.assert(
    fc.asyncProperty(place, async (at) => {
      expect(await check(whole.subarray(0, at))).toMatch(/is cut short/);
      expect(await check(Buffer.from(whole.with(at, ~whole[at])))).toMatch(/is (damaged|cut short)/);
    }),
    { seed: 7, numRuns: 15 },
  );
  const lines = text.split(/(?<=\n)/);
  for (const altered of [lines.slice(0, -1), lines.toSpliced(3, 1), [...lines, lines[1]]])
    expect(await check(gzipSync(altered.join('')))).toMatch(/is damaged/);
  expect(await check(gzipSync(text.replace('"v":1', '"v":2')))).toMatch(/needs a newer Mutirão/);
  expect(await check(Buffer.from(text))).toMatch(/is not a backup/);

  await check(whole.subarray(0, -1));
  expect(await run(['restore', 'bad.gz'], { MUTIRAO_DATA_DIR: 'untouched' })).toEqual(refusal('cut short'));
  expect(existsSync(inFolder('untouched'))).toBe(false);
});

it('will not start on an interrupted restore, which can be run again', async () => {
  const env = { MUTIRAO_DATA_DIR: 'interrupted', MUTIRAO_NATS_SERVER: process.env.MUTIRAO_NATS_SERVER };
  const teardown = new Teardown();
  const { bus } = await openBus(loadSettings(env, world.folder), teardown, () => undefined);
  const [record] = await recordsOf('running.gz');
  async function* brokenOff() {
    yield* await Promise.resolve(Array(600).fill(record));
    throw new Error('Power cut');
  }
  await claimEmptyLog(bus);
  await expect(fillLog(bus, brokenOff())).rejects.toThrow('Power cut');
  const { state } = await bus.manager.streams.info('MUTIRAO_LOG');
  await teardown.run();
  expect(state.messages).toBeGreaterThan(0);

  expect(await run(['start'], { ...env, PORT: '0' })).toEqual(refusal('A restore has not finished'));
  expect(await run(['backup', 'again.gz'], env)).toEqual(refusal('A restore has not finished'));
  expect((await run(['restore', 'running.gz'], env)).code).toBe(0);
  expect((await run(['backup', 'again.gz'], env)).code).toBe(0);
  expect(await recordsOf('again.gz')).toEqual(await recordsOf('running.gz'));
});
