import { execFileSync } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { jest } from '@jest/globals';
import request from 'supertest';
import { Access } from '#access';
import { accessSubject } from '#log';
import { Runtime } from '#service';
import { perMinute } from '../../gateway/src/access/sign-in.guard.js';
import { startGateway } from '../../gateway/src/index.js';
import { copyFixture } from '../sites/fixture.js';
import { Cast, toBrief } from '../support/cast.js';
import { Client, eventually, SessionClient } from '../support/client.js';
import { colleague, cookieFrom, useLink } from '../support/colleagues.js';
import { useStack } from '../support/one-process.js';
import { readStream } from '../support/sse.js';

const cast = new Cast();
let replica: { url: string; runtime: Runtime; close(): Promise<void> };

// Declared first, so that it runs before the stack stops.
afterAll(async () => {
  await replica?.close();
  await replica?.runtime.feed.stop();
});

const world = useStack({
  script: cast.script,
  env: { MUTIRAO_TRUSTED_PROXIES: '1', MUTIRAO_OWNER_NAME: 'The operator' },
  async prepare(folder) {
    await copyFixture('plain', join(folder, 'site'));
    const site = { path: 'site', qa: { autofix: [] } };
    const collections = { news: { folder: 'news', fields: { title: 'text' } } };
    const sites = { bakery: { ...site, collections }, cafe: { ...site, path: 'cafe' } };
    await copyFixture('plain', join(folder, 'cafe'));
    await writeFile(join(folder, 'mutirao.config.json'), JSON.stringify({ sites }));
  },
});
const owner = world.client;

/** A second gateway, which shares only the bus and the database. */
beforeAll(async () => {
  const { settings, bus, database } = world.stack.runtime;
  const runtime = await Runtime.open(settings, bus, database);
  replica = { ...(await startGateway(runtime)), runtime };
});

const remove = (client: Client, path: string) => client.send('delete' as any, path);
const change = (id: string, body: object, by = owner) => by.send('patch', `/api/people/${id}`, body);
const codeOf = async (reply: request.Test) => (await reply).body.code;
const invite = async (fields = {}, by = owner) =>
  (await by.post('/api/invitations', { name: 'New', role: 'viewer', grants: {}, ...fields }).expect(201))
    .body;
const only = ({ projectId }: SessionClient, ...sites: string[]) => ({ projects: [projectId], sites });
const through = (client: Client, { projectId, id }: SessionClient) =>
  new SessionClient(client, projectId, id);

async function accessEvents() {
  const events = [];
  for await (const entry of world.stack.runtime.log.entriesOf(accessSubject)) events.push(...entry.events);
  return events;
}

describe('an invitation', () => {
  it('survives previews, works once even in a race across replicas, and is logged with who and when', async () => {
    const { id, link } = await invite({ name: 'Zoë <b>' });
    const secret = new URL(link).hash.slice(1);
    expect((await fetch(link, { headers: { Accept: 'text/html' } })).status).toBe(200);
    await request(owner.url).get(`/sign-in?token=${secret}`).expect(401);
    await new Client(owner.url, secret).get('/api/me').expect(401);
    await new Client(owner.url, secret)
      .get('/sign-in/link')
      .expect(200, { isInvitation: true, name: 'Zoë <b>', role: 'viewer', from: 'The operator' });

    const tries = await Promise.all([owner.url, replica.url, owner.url].map((url) => useLink(url, link)));
    expect(tries.map(({ status }) => status).sort()).toEqual([200, 401, 401]);
    const events = await accessEvents();
    const createdAt = expect.stringMatching(/^\d{4}-/);
    expect(events.filter(({ payload }) => payload.id === id)).toMatchObject([
      { type: 'credential.issued', actor: { kind: 'user', id: 'owner' }, createdAt },
      { type: 'person.joined', actor: { kind: 'user', id }, payload: { invitedBy: 'owner' }, createdAt },
    ]);
    expect(JSON.stringify(events)).not.toContain(secret);
  });

  it('is made once for one Idempotency-Key, and can be withdrawn', async () => {
    const body = { name: 'Twice', role: 'owner' };
    const send = () => owner.post('/api/invitations', body).set('Idempotency-Key', 'one').expect(201);
    const { id, link } = (await send()).body;
    expect((await send()).body).toEqual({ id });
    const { invitations } = (await owner.get('/api/people')).body;
    expect(invitations.filter(({ name }) => name === 'Twice')).toHaveLength(1);
    await remove(owner, `/api/invitations/${id}`).expect(200);
    expect(await codeOf(useLink(replica.url, link))).toBe('invalid_link');
  });

  it.each<[object, number, string]>([
    [{ grants: undefined }, 400, 'needs grants'],
    [{ role: 'owner' }, 400, 'An owner has everything'],
    [{ role: 'admin' }, 400, 'owner, member, viewer'],
    [{ name: 'Two\nlines' }, 400, 'one line'],
    [{ grants: [] }, 400, 'grants must be an object'],
    [{ grants: { everything: true, sites: ['cafe'] } }, 400, 'either everything'],
    [{ grants: { sites: ['shop'] } }, 404, 'bakery, cafe'],
    [{ grants: { projects: [randomUUID()] } }, 404, 'no such project'],
  ])('is refused with %j', async (fields, status, cause) => {
    const { body } = await owner.post('/api/invitations', {
      name: 'A',
      role: 'member',
      grants: {},
      ...fields,
    });
    expect(body).toMatchObject({ status, detail: expect.stringContaining(cause) });
  });
});

describe('a grant', () => {
  it('is all that lists show, and what is not granted looks like what does not exist', async () => {
    const [mine, theirs] = [await owner.newSession(), await owner.newSession()];
    const { client, id } = await colleague(owner, 'member', only(mine, 'cafe'));
    expect((await client.get('/api/projects')).body.projects).toMatchObject([{ id: mine.projectId }]);
    expect((await client.get('/api/sites')).body.sites).toMatchObject([{ id: 'cafe' }]);
    const answers = (project: string, site: string) =>
      Promise.all(
        [
          client.get(`/api/projects/${project}`),
          client.post(`/api/projects/${project}/features`, { wrong: 1 }),
          client.post('/api/tokens', { name: 'Agent', scope: { project } }),
          client.get(`/api/sites/${site}`),
        ].map(async (reply) => (await reply.expect(404)).text),
      );
    const hidden = await answers(theirs.projectId, 'bakery');
    expect(hidden).toEqual(await answers(randomUUID(), 'shop'));
    expect(hidden.join()).not.toContain('bakery');
    expect((await client.get('/api/me')).body).toMatchObject({
      id,
      name: 'A member',
      role: 'member',
      may: { write: true, createProjects: false, setBudgets: false, managePeople: false },
    });
  });

  it('to a project reaches neither its budget nor a site', async () => {
    const session = await cast.play(owner);
    await toBrief(session);
    await session.post('handoffs', { toAgent: 'ux-designer' }).expect(201);
    await session.accept('ux-designer');
    await session.event('artifact.prototipo_navegavel');
    const { client, id } = await colleague(owner, 'member', only(session, 'cafe'));
    await client.send('patch', session.project, { name: 'Renamed' }).expect(200);
    await client.send('patch', session.project, { budgetUsd: 500 }).expect(403);

    const toSite = (site: string) => ({ toAgent: 'web-designer', site, screen: 'loan' });
    const theirs = through(client, session);
    await theirs.post('handoffs', toSite('bakery')).expect(403);
    await theirs.post('handoffs', toSite('cafe')).expect(201);
    const offer = (await session.post('handoffs', toSite('bakery')).expect(201)).body;
    const elsewhere = through(
      new Client(replica.url, (await colleague(owner, 'member', only(session))).token),
      session,
    );
    await elsewhere.post(`handoffs/${offer.id}/accept`).expect(403);
    await theirs.post(`handoffs/${offer.id}/accept`).expect(403);
    await change(id, { grants: only(session, 'bakery') }).expect(200);
    await theirs.post(`handoffs/${offer.id}/accept`).expect(200);
    expect(
      (await session.event('handoff.accepted', ({ payload }) => payload.handoffId === offer.id)).actor.id,
    ).toBe(id);
  });
});

describe('a stream on another replica', () => {
  type Who = Awaited<ReturnType<typeof colleague>>;
  const signOut = ({ Cookie }: Who) =>
    request(owner.url).post('/api/sign-out').set({ Cookie, Origin: owner.url });

  it.each<[string, 'token' | 'cookie', (who: Who) => request.Test, number]>([
    ['the person is revoked', 'cookie', ({ id }) => remove(owner, `/api/people/${id}`), 401],
    ['an owner revokes its token', 'token', ({ tokenId }) => remove(owner, `/api/tokens/${tokenId}`), 401],
    ['the grant is taken away', 'token', ({ id }) => change(id, { grants: {} }), 404],
    ['its browser signs out', 'cookie', signOut, 401],
    ['an owner signs them out', 'cookie', ({ id }) => owner.post(`/api/people/${id}/sign-out`), 401],
  ])('closes when %s, and no other does', async (_, kind, act, status) => {
    const session = await owner.newSession();
    const [who, other] = [
      await colleague(owner, 'viewer', only(session)),
      await colleague(owner, 'viewer', only(session)),
    ];
    const url = `${replica.url}${session.project}/stream`;
    const Cookie = who.Cookie.replace(/^\w+/, `mutirao_${new URL(url).port}`);
    const headers =
      kind === 'token' ? { Authorization: `Bearer ${who.token}` } : { Authorization: '', Cookie };
    const [stream, bystander] = [
      readStream(url, headers),
      readStream(url, { Authorization: `Bearer ${other.token}` }),
    ];
    const response = await stream.opened;
    expect(response.statusCode).toBe(200);
    const closed = once(response.socket, 'close');
    await bystander.opened;

    await act(who).expect(200);
    await request(replica.url).get(session.project).set(headers).expect(status);
    await closed;
    await owner.post(`${session.project}/features`, { name: 'Later' }).expect(201);
    await eventually(() => JSON.stringify(bystander.messages).includes('Later'));
    bystander.close();
  });
});

describe('a person', () => {
  it("lists and revokes their own tokens and nobody else's, and a token follows their role", async () => {
    const session = await owner.newSession();
    const [a, b] = [await colleague(owner, 'member', only(session)), await colleague(owner, 'member', {})];
    const scope = { project: session.projectId };
    const agent = (await a.client.post('/api/tokens', { name: 'Agent', scope }).expect(201)).body;
    const listed = await a.client.get('/api/tokens');
    expect(listed.body.tokens).toMatchObject([{ name: 'First' }, { id: agent.id, name: 'Agent', scope }]);
    expect(listed.text + JSON.stringify(await accessEvents())).not.toContain(agent.token);
    expect(await codeOf(remove(b.client, `/api/tokens/${agent.id}`))).toBe('token_not_found');

    const coder = new Client(replica.url, agent.token);
    await coder.get(session.project).expect(200);
    await change(a.id, { role: 'viewer', grants: {} }).expect(200);
    await coder.get(session.project).expect(404);
    await remove(a.client, `/api/tokens/${agent.id}`).expect(200);
    await coder.get('/api/me').expect(401);
  });

  it('comes back by the newest link that an owner sent, and keeps their name once revoked', async () => {
    const { id } = await colleague(owner, 'viewer', {}, 'Returning');
    const send = async () => (await owner.post(`/api/people/${id}/link`).expect(201)).body.link;
    const [older, newer] = [await send(), await send()];
    await useLink(owner.url, older).expect(401);
    const Cookie = cookieFrom(await useLink(owner.url, newer).expect(200));
    expect((await request(owner.url).get('/api/me').set({ Cookie })).body.id).toBe(id);
    await remove(owner, `/api/people/${id}`).expect(200);
    expect((await owner.get('/api/names')).body.people).toContainEqual({ id, name: 'Returning' });
  });

  it('cannot shut the operator out, even as an owner', async () => {
    const { client } = await colleague(owner, 'owner');
    expect(await codeOf(remove(client, '/api/people/owner'))).toBe('last_owner');
    expect(await codeOf(change('owner', { role: 'viewer' }, client))).toBe('last_owner');
    await client.post('/api/people/owner/sign-out').expect(200);
    const link = await new Access(world.stack.runtime.log).signInLink('');
    const Cookie = cookieFrom(await request(owner.url).get(link).expect(303));
    await request(owner.url).get('/api/people').set({ Cookie }).expect(200);
  });

  it('has their name on what they publish', async () => {
    const { client } = await colleague(owner, 'member', { sites: ['bakery'] }, 'Site editor');
    const { id } = (
      await client
        .post('/api/sites/bakery/collections/news/entries', { values: { title: 'Rye' } })
        .expect(201)
    ).body;
    const { commit } = await eventually(async () => {
      const { body } = await client.get(`/api/sites/bakery/tasks/${id}`);
      return ['published', 'failed'].includes(body.status) && body;
    });
    const shown = execFileSync('git', ['show', commit], {
      cwd: join(world.folder, 'site'),
      encoding: 'utf8',
    });
    expect(shown).toMatch(/Author: Site editor <[^]*\n\+.*Site editor/);
  });
});

describe('the guard', () => {
  /** Allowances refill meanwhile, so it goes on until one is refused. */
  async function untilLimited(allowed: number, status: number, send: () => request.Test) {
    for (let sent = 0; sent < allowed * 10; sent += 10) {
      const replies = await Promise.all(Array.from({ length: 10 }, send));
      const limited = replies.find((reply) => reply.status !== status);
      if (!limited) continue;
      expect(sent + 10).toBeGreaterThan(allowed);
      expect(limited.body).toMatchObject({ status: 429, code: 'rate_limited' });
      expect(limited.headers['retry-after']).toMatch(/^[1-9]\d*$/);
      return;
    }
    throw new Error('Never limited');
  }
  const from = (address: string) => ({ 'X-Forwarded-For': address });

  it('limits wrong credentials by address, and still lets right ones in from there', async () => {
    const wrong = new Client(replica.url, 'wrong');
    await untilLimited(perMinute.failedCredentials, 401, () => wrong.get('/api/me').set(from('192.0.2.1')));
    const { token } = await colleague(owner, 'viewer', {});
    await new Client(replica.url, token).get('/api/me').set(from('192.0.2.1')).expect(200);
    await wrong.get('/api/me').set(from('192.0.2.2')).expect(401);
  });

  it('limits failed sign-ins in the same way', async () => {
    await untilLimited(perMinute.failedSignIns, 401, () =>
      request(owner.url).get('/sign-in?token=x').set(from('192.0.2.3')),
    );
    await useLink(owner.url, (await invite()).link)
      .set(from('192.0.2.3'))
      .expect(200);
  });

  it("limits one person's commands, but not their reads, their revocations or anyone else", async () => {
    const [busy, other] = [await colleague(owner, 'viewer', {}), await colleague(owner, 'viewer', {})];
    await untilLimited(perMinute.commands - 1, 403, () => busy.client.post('/api/example'));
    await busy.client.get('/api/me').expect(200);
    await other.client.post('/api/example').expect(403);
    await remove(busy.client, `/api/tokens/${busy.tokenId}`).expect(200);
  });

  it("looks at the log once for a request, and not at all for the operator's token", async () => {
    const { token } = await colleague(owner, 'viewer', {});
    const client = new Client(replica.url, token);
    await client.get('/api/team').expect(200);
    const next = jest.spyOn(replica.runtime.log, 'next');
    const looksFor = async (caller: Client) => {
      next.mockClear();
      await caller.get('/api/team').expect(200);
      return next.mock.calls.filter(([subject]) => subject === accessSubject).length;
    };
    // The fewest of several, since the watch over open streams may look meanwhile.
    expect(Math.min(await looksFor(client), await looksFor(client), await looksFor(client))).toBe(1);
    expect(await looksFor(new Client(replica.url))).toBe(0);
    next.mockRestore();
  });
});
