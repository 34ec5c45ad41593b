import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import request from 'supertest';
import type { SessionClient } from '../support/client.js';
import { useStack } from '../support/one-process.js';
import { projectWithEveryArtifact, obedientModel } from '../support/obedient-model.js';

const model = obedientModel();
const world = useStack({ script: model.script });
const { client } = world;
let session: SessionClient;

const get = (path: string) => client.get(`${session.project}/${path}`);
const read = async (path: string) => (await get(path).expect(200)).body;
const comment = (body: unknown, on = session) => client.post(`${on.project}/comments`, body);

const marks = { same: ['', ''], removed: ['[-', '-]'], added: ['{+', '+}'] };
async function differences(key: string, query = '') {
  const { changes } = await read(`artifacts/${key}/comparison${query}`);
  return changes.flatMap(({ name, fields }) =>
    fields.map(({ field, pieces }) =>
      `${name} ${field}: ${pieces.map(({ text, change }) => marks[change].join(text)).join('')}`.trim(),
    ),
  );
}

beforeAll(async () => {
  session = await projectWithEveryArtifact(client, model);
});

describe('the current artifacts', () => {
  it('come with what is uncovered, the diagrams and the decision on the plan', async () => {
    expect(await session.artifacts()).toMatchObject({
      uncovered: {
        rules: ['BR-2'],
        screens: ['shelf', 'loan'],
        storiesWithoutModule: [],
        storiesWithoutTask: [],
      },
      planAction: { status: 'pending', sessionId: session.id },
      diagrams: { context: expect.stringContaining('Member'), modules: expect.stringContaining('loans') },
    });
  });
});

describe('versions', () => {
  it.each([
    'BR-1',
    'BRIEF-1',
    'EP-1',
    'ST-1',
    'BACKLOG-1',
    'PROTOTYPE-1',
    'MAP',
    'C4',
    'IMAGE',
    'ADR-1',
    'PLAN-1',
  ])('of %s are listed, and the first is all new', async (key) => {
    expect((await read(`artifacts/${key}/versions`)).versions).toMatchObject([
      { version: 1, actor: { kind: 'agent' } },
    ]);
    const { changes } = await read(`artifacts/${key}/comparison`);
    expect(new Set(changes.map(({ change }) => change))).toEqual(new Set(['added']));
  });

  it('include one written a moment ago, and differ by phrase', async () => {
    await model.have(session, 'criativo', {
      record_rules: { rules: [{ key: 'BR-2', description: 'Power tools need an identity card.' }] },
    });
    expect((await read('artifacts/BR-2/versions')).versions).toHaveLength(2);
    expect(await differences('BR-2')).toEqual([
      'description: Power tools need [-a deposit-]{+an identity card+}.',
    ]);
    expect(await differences('BR-2', '?from=2&to=2')).toEqual([]);
  });

  it('show a withdrawal', async () => {
    await model.have(session, 'criativo', { record_rules: { rules: [{ key: 'BR-3', retired: true }] } });
    expect(await differences('BR-3')).toContain('state: {+withdrawn+}');
  });

  it('compare screens by their words, and by markup where the words are the same', async () => {
    const telas = [
      { id: 'shelf', html: '<h1>Shelf</h1><a class="btn" href="#loan">Drill</a>' },
      { id: 'loan', html: '<h1>Due in ten days</h1><a href="#shelf">Back</a>' },
    ];
    await model.have(session, 'ux-designer', { propose_prototype: { prototipo: { telas } } });
    expect(await differences('PROTOTYPE-1')).toEqual([
      expect.stringMatching(/^Shelf markup: .*\{\+.*btn/),
      'Loan content: Due in [-seven-]{+ten+} days\n[Back]',
    ]);
  });

  it('are found again after the projections are lost', async () => {
    await world.restart(() => rm(join(world.folder, '.mutirao/projections'), { recursive: true }));
    expect(await differences('BR-2', '?from=2&to=1')).toEqual([
      'description: Power tools need [-an identity card-]{+a deposit+}.',
    ]);
  });
});

describe('the prototype page', () => {
  it('can run no script, and only the app can frame it', async () => {
    const { headers, text } = await get('prototype').expect('Content-Type', /html/).expect(200);
    expect(headers['content-security-policy'].split('; ')).toEqual(
      expect.arrayContaining(["default-src 'none'", 'sandbox allow-same-origin', "frame-ancestors 'self'"]),
    );
    expect(text).not.toContain('<script');
  });

  it('shows an earlier version', async () => {
    expect((await get('prototype?version=1')).text).toContain('Due in seven days');
    expect((await get('prototype')).text).toContain('Due in ten days');
  });

  it('needs a sign-in, and a prototype', async () => {
    await request(client.url).get(`${session.project}/prototype`).expect(401);
    await client.get(`${(await client.newSession()).project}/prototype`).expect(404);
  });
});

describe('a comment', () => {
  it.each([
    ['ST-1', 'po', 'Comment on story ST-1, “Borrow a tool” (v1):\n\nToo vague.'],
    ['screen:1:loan', 'ux-designer', 'Comment on screen loan, “Loan” (v2):\n\nToo vague.'],
  ])('on %s reaches %s, though a newer session lacks that agent', async (about, agent, text) => {
    await client.openSession(session.projectId);
    const { body } = await comment({ about, text: 'Too vague.' }).expect(202);
    expect(body).toMatchObject({ delivery: 'message', agent, sessionId: session.id });
    expect(await session.event('chat.message', ({ id }) => id === body.id)).toMatchObject({
      actor: { kind: 'user' },
      payload: { toAgent: agent, text },
    });
  });

  it('takes effect once when the request is repeated', async () => {
    const send = () => comment({ about: 'ST-1', text: 'Once.' }).set('Idempotency-Key', 'once').expect(202);
    expect((await send()).body).toEqual((await send()).body);
  });

  it('waits in one handoff, with those before it, while its agent is active nowhere', async () => {
    await session.idle();
    const closed = await projectWithEveryArtifact(client, model, { language: 'pt-BR' });
    await closed.post('close').expect(200);

    const first = (await comment({ about: 'ST-1', text: 'Primeiro.' }, closed).expect(202)).body;
    const second = (await comment({ about: 'ST-1', text: 'Segundo.' }, closed).expect(202)).body;
    expect(second).toMatchObject({ delivery: 'handoff', agent: 'po', sessionId: first.sessionId });

    const path = `${closed.project}/sessions/${second.sessionId}`;
    expect((await client.get(`${path}/handoffs`)).body.handoffs).toMatchObject([
      { id: first.id, status: 'superseded' },
      {
        id: second.id,
        status: 'offered',
        manual: true,
        summary: expect.stringMatching(/história ST-1.*Primeiro.*Segundo/s),
      },
    ]);

    await client.post(`${path}/handoffs/${second.id}/accept`).expect(200);
    await closed.event('transcript.appended', ({ payload }) =>
      /Primeiro.*Segundo/.test(JSON.stringify(payload)),
    );
  });
});

describe('bad input gets a problem document', () => {
  const isProblem = (status: number, code: string) => (response) => {
    expect(response).toMatchObject({ status, type: 'application/problem+json', body: { code } });
  };

  it.each([
    ['artifacts/ST-99/versions', 404, 'artifact_not_found'],
    ['artifacts/constructor/versions', 404, 'artifact_not_found'],
    ['artifacts/%00/comparison', 404, 'artifact_not_found'],
    ['artifacts/TK-1/versions', 404, 'artifact_not_found'],
    ['artifacts/ST-1/comparison?to=99999999999', 404, 'artifact_not_found'],
    ['artifacts/ST-1/comparison?from=-1', 400, 'invalid_request'],
    ['artifacts/ST-1/comparison?to=1.5', 400, 'invalid_request'],
    ['artifacts/ST-1/comparison?to=1&to=2', 400, 'invalid_request'],
    ['artifacts?featureId=none', 400, 'invalid_request'],
    ['prototype?version=0', 400, 'invalid_request'],
    ['prototype?version=9', 404, 'artifact_not_found'],
  ])('GET %s', (path, status, code) => get(path).expect(isProblem(status, code)));

  it.each([
    ['nothing', {}, 400, 'invalid_request'],
    ['blank text', { about: 'ST-1', text: ' ' }, 400, 'invalid_request'],
    ['too much text', { about: 'ST-1', text: 'x'.repeat(10_001) }, 400, 'invalid_request'],
    ['an agent of its own choice', { about: 'ST-1', text: 'Hi', agent: 'criativo' }, 400, 'invalid_request'],
    ['a rule as its subject', { about: 'BR-1', text: 'Hi' }, 404, 'artifact_not_found'],
    ['an unknown subject', { about: '__proto__', text: 'Hi' }, 404, 'artifact_not_found'],
  ])('a comment with %s', (_, body, status, code) => comment(body).expect(isProblem(status, code)));
});
