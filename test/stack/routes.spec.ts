import { randomUUID } from 'node:crypto';
import { subscribe, unsubscribe } from 'node:diagnostics_channel';
import { colleague } from '../support/colleagues.js';
import { useStack } from '../support/one-process.js';

/** P is a project, S one of its sessions, and W a site. */
const routes: Record<string, keyof typeof lets> = {
  'GET /healthz': 'public',
  'GET /readyz': 'public',
  'GET /^\\/console\\/[a-z0-9-]+$/': 'public',
  'HEAD /sign-in': 'public',
  'GET /sign-in': 'public',
  'POST /sign-in': 'public',
  'GET /sign-in/link': 'public',
  'GET /api/openapi.json': 'any credential',
  'GET /api/team': 'any credential',
  'GET /api/me': 'any credential',
  'GET /api/names': 'any credential',
  'GET /api/projects': 'any credential',
  'GET /api/sites': 'a person',
  'POST /api/sign-out': 'a person',
  'GET /api/tokens': 'a person',
  'POST /api/tokens': 'a person',
  'DELETE /api/tokens/:id': 'a person',
  'POST /api/projects': 'write everything',
  'POST /api/example': 'write everything',
  'PUT /api/model-key': 'owner',
  'GET /api/people': 'owner',
  'PATCH /api/people/:id': 'owner',
  'DELETE /api/people/:id': 'owner',
  'POST /api/people/:id/link': 'owner',
  'POST /api/people/:id/sign-out': 'owner',
  'POST /api/invitations': 'owner',
  'DELETE /api/invitations/:id': 'owner',
  'GET P': 'read',
  'PATCH P': 'write',
  'POST P/features': 'write',
  'POST P/sessions': 'write',
  'GET P/artifacts': 'read',
  'GET P/artifacts/:key/versions': 'read',
  'GET P/artifacts/:key/comparison': 'read',
  'GET P/prototype': 'read',
  'POST P/comments': 'write',
  'GET P/events': 'read',
  'GET P/stream': 'read',
  'GET P/export': 'read',
  'GET P/trace': 'read',
  'GET P/changes': 'read',
  'POST P/changes': 'write',
  'GET P/changes/:id/difference': 'read',
  'PATCH P/rules/:key': 'write',
  'POST P/rules/:key/preview': 'write',
  'PATCH P/stories/:key': 'write',
  'POST P/stories/:key/preview': 'write',
  'GET P/tokens': 'read',
  'PUT P/tokens': 'write',
  'DELETE P/tokens': 'write',
  'GET /api/codebases': 'read everything',
  'GET P/codebase': 'read',
  'PUT P/codebase': 'write with everything',
  'GET P/tasks': 'read',
  'POST P/tasks/claim': 'build',
  'POST P/tasks/:key/renew': 'build',
  'POST P/tasks/:key/release': 'build',
  // With no claim. An agent that gives one is in policy.spec.ts.
  'POST P/tasks/:key/done': 'write',
  'GET P/questions': 'read',
  'POST P/questions': 'build',
  'GET P/questions/:id': 'read',
  'POST P/questions/:id/answers': 'write',
  'GET S': 'read',
  'POST S/close': 'write',
  'POST S/readiness': 'write',
  'POST S/agents/:agent/messages': 'write',
  'POST S/agents/:agent/answers': 'write',
  'POST S/agents/:agent/cancel': 'write',
  'POST S/agents/:agent/retry': 'write',
  'GET S/handoffs': 'read',
  'POST S/handoffs': 'write',
  'GET S/handoffs/:id/difference': 'read',
  'POST S/handoffs/:id/accept': 'write',
  'POST S/handoffs/:id/decline': 'write',
  'GET S/actions': 'read',
  'GET S/actions/:id/difference': 'read',
  'POST S/actions/:id/approve': 'write',
  'POST S/actions/:id/deny': 'write',
  'GET W': 'read site',
  'POST W/console': 'write site',
  'POST W/collections/:name/entries': 'write site',
  'POST W/rebuild': 'write site',
  'GET W/qa': 'read site',
  'POST W/qa': 'write site',
  'POST W/qa/dispatch': 'write site',
  'GET W/tasks': 'read site',
  'POST W/tasks': 'write site',
  'GET W/tasks/:id': 'read site',
  'POST W/tasks/:id/cancel': 'write site',
  'POST W/tasks/:id/retry': 'write site',
  'POST W/tasks/:id/revert': 'write site',
  'POST W/tasks/:id/approve': 'write site',
  'POST W/tasks/:id/revise': 'write site',
  'POST W/images': 'write site',
  'GET W/files/:name': 'read site',
};

// "All" have everything; member and viewer have P and W; outsider has another project; agent is an owner's
// token scoped to P, and otherAgent one scoped to the other project. 200 stands for any answer of the route itself.
// prettier-ignore
const callers =           ['none', 'revoked', 'owner', 'memberAll', 'viewerAll', 'member', 'viewer', 'outsider', 'agent', 'otherAgent'];
// prettier-ignore
const lets = {
  'public':                [200,    200,       200,     200,         200,         200,      200,      200,        200,     200],
  'any credential':        [401,    401,       200,     200,         200,         200,      200,      200,        200,     200],
  'a person':              [401,    401,       200,     200,         200,         200,      200,      200,        403,     403],
  'read':                  [401,    401,       200,     200,         200,         200,      200,      404,        200,     404],
  'build':                 [401,    401,       200,     200,         403,         200,      403,      404,        200,     404],
  'write':                 [401,    401,       200,     200,         403,         200,      403,      404,        403,     404],
  'write with everything': [401,    401,       200,     200,         403,         403,      403,      404,        403,     404],
  'read site':             [401,    401,       200,     200,         200,         200,      200,      404,        404,     404],
  'write site':            [401,    401,       200,     200,         403,         200,      403,      404,        404,     404],
  'read everything':       [401,    401,       200,     200,         200,         403,      403,      403,        403,     403],
  'write everything':      [401,    401,       200,     200,         403,         403,      403,      403,        403,     403],
  'owner':                 [401,    401,       200,     403,         403,         403,      403,      403,        403,     403],
};

const prefixes = {
  S: '/api/projects/:project/sessions/:session',
  P: '/api/projects/:project',
  W: '/api/sites/:site',
};
const inFull = (route: string) => route.replace(/ ([SPW])\b/, (_, letter) => ` ${prefixes[letter]}`);

const world = useStack();
let tokens: Record<string, string>;
let project: string;

beforeAll(async () => {
  const { client } = world;
  project = (await client.newSession()).projectId;
  const other = (await client.newSession()).projectId;
  const tokenOf = async (role: string, grants?: object) => (await colleague(client, role, grants)).token;
  const scopedTo = async (id: string) =>
    (await client.post('/api/tokens', { name: 'Agent', scope: { project: id } }).expect(201)).body.token;
  const revoked = await colleague(client, 'owner');
  await client.send('delete' as any, `/api/people/${revoked.id}`).expect(200);
  tokens = {
    revoked: revoked.token,
    owner: await tokenOf('owner'),
    memberAll: await tokenOf('member', { everything: true }),
    viewerAll: await tokenOf('viewer', { everything: true }),
    member: await tokenOf('member', { projects: [project], sites: ['example'] }),
    viewer: await tokenOf('viewer', { projects: [project], sites: ['example'] }),
    outsider: await tokenOf('member', { projects: [other] }),
    agent: await scopedTo(project),
    otherAgent: await scopedTo(other),
  };
});

/** From the router of the server that answers a request, so that a route left out of OpenAPI is found too. */
async function realRoutes(): Promise<string[]> {
  let app;
  const catchApp = ({ server }: any) =>
    (app ??= server.listeners('request').find((listener) => listener.router));
  subscribe('http.server.request.start', catchApp);
  await world.client.get('/healthz');
  unsubscribe('http.server.request.start', catchApp);
  const routesOf = ({ stack = [] }): string[] =>
    stack.flatMap(({ route, handle }) =>
      route
        ? Object.keys(route.methods).map((method) => `${method.toUpperCase()} ${route.path}`)
        : routesOf(handle),
    );
  return routesOf(app.router);
}

async function answerTo(route: string, caller: string, method = route.split(' ')[0]): Promise<number> {
  const known = { project, site: 'example', agent: 'criativo' };
  const path = route.includes('^')
    ? '/console/example'
    : route.split(' ')[1].replace(/:(\w+)/g, (_, name) => known[name] ?? randomUUID());
  const response = await fetch(world.client.url + path, {
    method,
    headers: tokens[caller] ? { Authorization: `Bearer ${tokens[caller]}` } : {},
  });
  const isProblem = method !== 'HEAD' && response.headers.get('Content-Type')?.includes('problem');
  const { code } = isProblem ? await response.json() : { code: await response.body?.cancel() };
  const isTheRoutesOwn =
    response.ok ||
    !(
      code === undefined ||
      /^(unauthenticated|forbidden|(project|site|route)_not_found|rate_limited|internal_error)$/.test(code)
    );
  return isTheRoutesOwn ? 200 : response.status;
}

it('knows every route that the application has, and no other', async () => {
  expect((await realRoutes()).sort()).toEqual(Object.keys(routes).map(inFull).sort());
});

it.each(Object.entries(routes))('%s is for: %s', async (route, level) => {
  const answers = await Promise.all(callers.map((caller) => answerTo(inFull(route), caller)));
  const byCaller = (statuses: number[]) =>
    Object.fromEntries(callers.map((caller, at) => [caller, statuses[at]]));
  expect(byCaller(answers)).toEqual(byCaller(lets[level]));
});

it('judges HEAD, and any spelling of an address, as the route that answers it', async () => {
  const people = ['GET /api/PEOPLE/', 'GET /api/people?x=/api/me'];
  for (const route of people) expect(await answerTo(route, 'memberAll')).toBe(403);
  expect(await answerTo('GET /api/people', 'memberAll', 'HEAD')).toBe(403);
  expect(await answerTo(inFull('GET P'), 'outsider', 'HEAD')).toBe(404);
  expect(await answerTo(inFull('GET P'), 'viewer', 'HEAD')).toBe(200);
});
