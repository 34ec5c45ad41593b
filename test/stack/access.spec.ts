import { readdir, readFile, stat } from 'node:fs/promises';
import { join } from 'node:path';
import request from 'supertest';
import { Access } from '#access';
import { connectBus, connectionOptions } from '#log';
import { Cast } from '../support/cast.js';
import { Client } from '../support/client.js';
import { useStack } from '../support/one-process.js';

const cast = new Cast();
const world = useStack({ script: cast.script, env: { ANTHROPIC_API_KEY: undefined } });
const http = () => request(world.client.url);
const access = () => new Access(world.stack.runtime.log);
const dataDir = () => join(world.folder, '.mutirao');

async function signIn() {
  const link = await access().signInLink('');
  const [cookie] = (await http().get(link).expect(303)).headers['set-cookie'];
  return { link, cookie, Cookie: cookie.split(';')[0] };
}

async function wholeLog() {
  const entries = await readdir(join(dataDir(), 'log'), { recursive: true, withFileTypes: true });
  const files = entries.filter((entry) => entry.isFile());
  return (
    await Promise.all(
      files.map((file) => readFile(join(file.parentPath, file.name), 'latin1').catch(() => '')),
    )
  ).join('');
}

it('answers its probes without sign-in, under any host name', async () => {
  await http().get('/healthz').set('Host', '10.0.0.1').expect(200);
  await http().get('/readyz').expect(200);
});

it('refuses an unknown host, even with a token', async () => {
  expect((await world.client.get('/api/me').set('Host', 'rebound.example').expect(403)).body.code).toBe(
    'unknown_host',
  );
});

it('trades a link, once, for an HttpOnly cookie, which signing out withdraws', async () => {
  const { link, cookie, Cookie } = await signIn();
  expect(cookie).toMatch(/HttpOnly.*SameSite=Strict/);
  expect((await http().get(link)).headers['set-cookie']).toBeUndefined();
  await http()
    .get('/api/me')
    .set({ Cookie })
    .expect(200, /"id":"owner"/);
  await http().post('/api/sign-out').set({ Cookie, Origin: world.client.url }).expect(200);
  await http().get('/api/me').set({ Cookie }).expect(401);
});

it('does not spend a link on HEAD, nor take one kind of secret for another', async () => {
  const link = await access().signInLink('');
  await http().head(link);
  await new Client(world.client.url, link.split('=')[1]).get('/api/me').expect(401);
  expect((await http().get(link)).headers['set-cookie']).toBeDefined();
});

it('takes a write with a cookie only from its own origin, port included', async () => {
  const { Cookie } = await signIn();
  const create = (headers: object) =>
    http()
      .post('/api/projects')
      .set({ Cookie, ...headers })
      .send({ name: 'A' });
  const neighbour = `http://127.0.0.1:${Number(new URL(world.client.url).port) + 1}`;
  for (const headers of [{}, { Origin: neighbour }, { Origin: 'null' }])
    expect((await create(headers).expect(403)).body.code).toBe('foreign_origin');
  await create({ Origin: world.client.url }).expect(201);
});

it('records the authenticated person as the actor, whatever the request says', async () => {
  const session = await cast.play(world.client);
  const { id } = (await session.post('handoffs', { toAgent: 'po' }).expect(201)).body;
  await session
    .post(`handoffs/${id}/accept`, { personId: 'someone', actor: { kind: 'agent', id: 'po' } })
    .expect(200);
  expect((await session.event('handoff.accepted')).actor).toEqual({ kind: 'user', id: 'owner' });
  await session.post('agents/criativo/messages', { text: 'Hello', personId: 'someone' }).expect(400);
});

it('stores only hashes of tokens, links and cookies', async () => {
  const token = await access().issue('token');
  await new Client(world.client.url, token).get('/api/me').expect(200);
  const { link, Cookie } = await signIn();
  const log = await wholeLog();
  expect(log).toContain('credential.issued');
  for (const secret of [token, link.split('=')[1], Cookie.split('=')[1]]) expect(log).not.toContain(secret);
});

it('keeps the embedded parts from other local users', async () => {
  expect((await stat(dataDir())).mode & 0o077).toBe(0);
  const [server] = world.stack.runtime.bus.options.servers;
  await expect(connectBus(connectionOptions([`nats://${server}`]))).rejects.toThrow(/authorization/i);
});

it('tests a pasted key with one call, keeps it in a private file and never in the log, and uses it from then on', async () => {
  const paste = (apiKey: string) => world.client.send('put', '/api/model-key', { apiKey });
  const session = await cast.play(world.client);
  await session.talk('Hello');
  expect((await session.agent('criativo')).failure).toMatchObject({
    reason: 'invalid_key',
    message: expect.stringContaining('ANTHROPIC_API_KEY'),
  });
  expect((await paste('wrong').expect(422)).body.code).toBe('key_not_working');

  const calls = world.model.exchanges.length;
  await paste(` ${world.model.apiKey}\n`).expect(200);
  expect(world.model.exchanges).toHaveLength(calls + 1);
  expect((await stat(join(dataDir(), 'model-key'))).mode & 0o777).toBe(0o600);
  await session.talk('Again');
  await world.restart();
  await session.talk('And again');
  expect((await session.events('turn.ended')).map(({ payload }) => payload.outcome)).toEqual([
    'failed',
    'done',
    'done',
  ]);
  expect(await wholeLog()).not.toContain(world.model.apiKey);
});
