import { randomUUID } from 'node:crypto';
import fc from 'fast-check';
import request from 'supertest';
import { Cast, held } from '../support/cast.js';
import type { SessionClient } from '../support/client.js';
import { useStack } from '../support/one-process.js';

const cast = new Cast();
const world = useStack({ script: cast.script });
let session: SessionClient;
let routes: { method: any; path: string; fields: string[] }[];

const filled = (path: string, values = {}) => {
  const all = {
    project: session.projectId,
    session: session.id,
    agent: 'criativo',
    site: 'example',
    ...values,
  };
  return path.replace(/\{(\w+)\}/g, (_, name) => all[name] ?? randomUUID());
};

function expectProblem(
  { status, type, body }: request.Response,
  code: string,
  cause: string | RegExp = /\w/,
) {
  expect({ type, ...body }).toMatchObject({
    type: 'application/problem+json',
    status,
    code,
    detail: expect.stringMatching(cause),
  });
}

beforeAll(async () => {
  session = await cast.play(world.client);
  const { paths, components } = (await world.client.get('/api/openapi.json').expect(200)).body;
  routes = Object.entries<any>(paths).flatMap(([path, methods]) =>
    Object.entries<any>(methods).map(([method, { requestBody }]) => {
      const schema =
        components.schemas[requestBody?.content['application/json']?.schema.$ref.split('/').at(-1)];
      return { method, path, fields: Object.keys(schema?.properties ?? {}) };
    }),
  );
  expect(routes.length).toBeGreaterThan(20);
});

it.each([undefined, 'Bearer wrong', 'Basic b3duZXI=', 'Bearer '])(
  'refuses every route with the authorization %s',
  async (header) => {
    for (const { method, path } of [...routes, { method: 'get', path: '/api/openapi.json' }]) {
      expectProblem(
        await request(world.client.url)
          [method](filled(path))
          .set(header ? { Authorization: header } : {}),
        'unauthenticated',
      );
    }
  },
);

it.each([randomUUID(), 'constructor', '*', 'a.%3E', '%00', '%E0%A4%A'])(
  'answers the unknown id %s with a problem on every route',
  async (id) => {
    for (const { method, path } of routes) {
      for (const [, name] of path.matchAll(/\{(\w+)\}/g)) {
        const { status, type } = await world.client.send(method, filled(path, { [name]: id }));
        expect({ path, name, type, status }).toEqual({
          path,
          name,
          type: 'application/problem+json',
          status: status === 400 ? 400 : 404,
        });
      }
    }
  },
);

it('names which id is unknown', async () => {
  const at = (path: string, values: object) => filled(`/api/projects/{project}${path}`, values);
  const message = '/sessions/{session}/agents/{agent}/messages';
  const text = { text: 'Hello' };
  expectProblem(await world.client.post(at(message, { project: randomUUID() }), text), 'project_not_found');
  expectProblem(await world.client.post(at(message, { session: 'nothing' }), text), 'session_not_found');
  expectProblem(
    await world.client.post(at(message, { agent: 'lawyer' }), text),
    'agent_not_found',
    'criativo, po',
  );
  expectProblem(
    await world.client.post(at('/sessions', {}), { featureId: randomUUID() }),
    'feature_not_found',
  );
  expectProblem(await session.post('handoffs/nothing/accept'), 'handoff_not_found');
  expectProblem(await session.post('actions/nothing/approve'), 'action_not_found');
  expectProblem(await world.client.get('/api/nothing'), 'route_not_found', 'GET /api/nothing');
});

it.each<[any, string]>([
  [{}, 'name'],
  [{ name: 7 }, 'name must be a string'],
  [{ name: '  ' }, 'name must not be blank'],
  [{ name: 'x'.repeat(201) }, '200 characters'],
  [{ name: 'A', budgetUsd: '10' }, 'budgetUsd must be a number'],
  [{ name: 'A', budgetUsd: null }, 'budgetUsd must be a number'],
  [{ name: 'A', budgetUsd: -1 }, 'budgetUsd must not be less than 0'],
  [{ name: 'A', language: 'Portuguese!' }, 'such as en or pt-BR'],
  [{ name: 'A', script: [] }, 'script should not exist'],
  [[{ name: 'A' }], 'JSON object'],
])('refuses the project %j', async (body, cause) => {
  expectProblem(await world.client.post('/api/projects', body), 'invalid_request', cause);
});

it('refuses a body that is not JSON, is too large, is nested without end, or is in an unknown encoding', async () => {
  const post = (body: string, type = 'application/json') =>
    world.client.post('/api/projects').type(type).set('Idempotency-Key', 'k').send(body);
  expectProblem(await post('{"name": "A",}'), 'invalid_json');
  expectProblem(await post(`{"name": "${'x'.repeat(1024 * 1024)}"}`), 'body_too_large', '1 MB');
  expectProblem(
    await post(`{"name": ${'['.repeat(200_000)}${']'.repeat(200_000)}}`),
    'invalid_request',
    'nested',
  );
  expectProblem(await post('{}', 'application/json; charset=klingon'), 'invalid_request', 'charset');
});

it('takes JSON that curl labels as a form, or that starts with a byte-order mark', async () => {
  await world.client.post('/api/projects').type('form').send('{"name": "By curl"}').expect(201);
  await world.client.post('/api/projects').type('json').send('\uFEFF{"name": "By Notepad"}').expect(201);
});

it.each(['limit=1001', 'limit=0', 'after=-1', 'after=one', 'after=1&after=2'])(
  'refuses events?%s',
  async (query) => {
    expectProblem(
      await world.client.get(`${session.project}/events?${query}`),
      'invalid_request',
      query.split('=')[0],
    );
  },
);

it('refuses a stream from an event that does not exist, and an export that cannot be made', async () => {
  for (const id of ['soon', '99999']) {
    expectProblem(
      await world.client.get(`${session.project}/stream`).set('Last-Event-ID', id),
      'invalid_request',
      'Last-Event-ID',
    );
  }
  expectProblem(
    await world.client.get(`${session.project}/export?format=pdf`),
    'invalid_request',
    'markdown',
  );
  expectProblem(
    await world.client.get(`${session.project}/export?format=prototype`),
    'artifact_not_found',
    'no prototype yet',
  );
});

it('takes a message of 100,000 characters and ten queued ones, and names each limit past that', async () => {
  const slow = held();
  const busy = await cast.play(world.client, { criativo: [slow.line] });
  expectProblem(await busy.say('x'.repeat(100_001)), 'invalid_request', '100,000 characters');
  await busy.say('é'.repeat(100_000)).expect(202);
  for (let queued = 0; queued < 10; queued++) await busy.say('More').expect(202);
  expectProblem(await busy.say('More'), 'queue_full', '10 messages');
  slow.release();
  await busy.idle();
  expect((await busy.events('turn.ended')).map(({ payload }) => payload.outcome)).toEqual(['done', 'done']);
});

it('carries a NUL, half a surrogate pair and markup through the log, the projections and the model', async () => {
  const odd = await cast.play(world.client);
  await world.client.send('patch', odd.project, { name: 'A\0<b>\ud83d' }).expect(200);
  await odd.talk('Text \0 with \ud83d half');
  expect((await odd.event('turn.ended')).payload.outcome).toBe('done');
  expect((await world.client.get('/api/projects').expect(200)).body.projects[0].name).toBe('A\0<b>\ufffd');
  await world.client.get(`${odd.project}/export?format=markdown`).expect(200);
});

it('never answers 500, whatever the fields of a body hold', async () => {
  const withBodies = routes.filter(({ fields }) => fields.length > 0);
  const value = fc.oneof(
    fc.jsonValue({ maxDepth: 3 }),
    fc.constantFrom('po', 'Text', [[]], [null], [{}], { constructor: 1 }, [{ id: 'a', answer: 'b' }]),
  );
  const requests = fc
    .constantFrom(...withBodies)
    .chain((route) =>
      fc.tuple(
        fc.constant(route),
        fc.dictionary(fc.constantFrom(...route.fields, 'constructor', '__proto__'), value),
      ),
    );
  await fc.assert(
    fc.asyncProperty(requests, async ([{ method, path }, body]) => {
      const { status } = await world.client
        .send(method, filled(path))
        .type('json')
        .send(JSON.stringify(body));
      expect(status).toBeLessThan(500);
    }),
    { seed: 7, numRuns: 700 },
  );
});
