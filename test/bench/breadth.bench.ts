// Every route, export and command, on a small and a large input. It prints figures, and asserts no times.
import { randomBytes } from 'node:crypto';
import sharp from 'sharp';
import { Cast, held } from '../support/cast.js';
import { eventually, type SessionClient } from '../support/client.js';
import { useLink } from '../support/colleagues.js';
import { assignedIn } from '../support/large-product.js';
import { testEnvironment } from '../support/one-process.js';
import { useServer } from '../support/own-process.js';
import { finished } from '../support/processes.js';
import { call, idea } from '../support/small-product.js';
import { range, readStream } from '../support/sse.js';
import { edit, finish, reply, studio, withoutBrowser } from '../sites/studio.js';
import { randomProduct } from './support/random-product.js';
import { Stopwatch } from './support/stopwatch.js';
import { words } from './support/words.js';

const cast = new Cast();
const { designer, site, prepare } = studio(() => server.client);
const server = useServer({
  script(request) {
    for (const { isError, text } of request.lastResults) if (isError) console.error(text.slice(0, 500));
    return (request.toolNames.includes('edit_file') ? designer : cast).script(request);
  },
  contextTokens: 1_000_000,
  env: withoutBrowser,
  prepare,
});
const watch = new Stopwatch(() => server.client);
const [post, read] = [
  (path: string, body?: object) => watch.request('POST', path, body),
  watch.read.bind(watch),
];

const sizes = [
  { size: 'small', rules: 10, characters: 300, pixels: 400, queued: 5, people: 3, tokens: 20 },
  {
    size: 'large',
    rules: 1_000,
    characters: 100_000,
    pixels: 2_800,
    queued: 490,
    people: 200,
    tokens: 5_000,
  },
].map((size) => ({
  ...size,
  theirs: site({
    files: { 'untitled.html': '<!doctype html><p>For QA to find.</p>' },
    entry: { collections: { notes: { folder: 'notes', fields: { title: 'text', body: 'markdown' } } } },
  }),
}));
type Size = (typeof sizes)[number];
type Played = Awaited<ReturnType<Cast['play']>>;

const viewed = (session: SessionClient, holds: (view: any) => unknown) =>
  eventually(async () => holds(await session.view()));

async function toApprovedPlan({ rules }: Size): Promise<Played> {
  const session = await cast.play(server.client, randomProduct(rules), { budgetUsd: 10_000 });
  const accept = async (agent: string, from?: string) =>
    post(`${session.path}/handoffs/${(await session.offerTo(agent, from)).id}/accept`);
  await watch.time('from the first message to a proposed plan', async () => {
    await session.talk(idea);
    await post(`${session.path}/readiness`);
    await accept('ux-designer');
    await accept('arquiteto');
    await accept('dev-lead', 'arquiteto');
    await session.pendingPlan();
  });
  await watch.time('from approval to the commit', async () => {
    await post(`${session.path}/actions/${(await session.pendingPlan()).id}/approve`);
    await viewed(session, ({ actions }) => actions[0].status === 'executed');
  });
  return session;
}

async function reading({ project, path, client }: Played) {
  const formats = ['markdown', 'html', 'prototype', 'speckit', 'kiro', 'jira', 'events'].map(
    (format) => `/export?format=${format}`,
  );
  const pages = [
    '',
    '/artifacts',
    '/artifacts/PLAN-1/versions',
    '/artifacts/PLAN-1/comparison',
    '/prototype',
    '/events',
    '/trace',
    '/changes',
    '/tasks',
    '/codebase',
  ];
  for (const page of [...pages, ...formats]) await read(project + page);
  for (const page of ['', '/handoffs', '/actions']) await read(path + page);
  for (const page of ['projects', 'team', 'me', 'codebases']) await read(`/api/${page}`);
  const { seq } = await read(project);
  await watch.time(
    'a stream, from the first event to the last',
    () =>
      new Promise<void>((resolve) => {
        const stream = readStream(
          `${client.url}${project}/stream`,
          {},
          (event) => event.seq === seq && (stream.close(), resolve()),
        );
      }),
  );
}

async function building({ project }: Played) {
  for (const ending of ['release', 'done', 'done', 'done']) {
    const { claimId, task } = await post(`${project}/tasks/claim`, { client: 'bench' });
    await post(`${project}/tasks/${task.key}/renew`, { claimId });
    await post(`${project}/tasks/${task.key}/${ending}`, {
      claimId,
      ...(ending === 'done' && { commit: 'abc1234' }),
    });
  }
  const { id } = await post(`${project}/questions`, { text: words(300), client: 'bench' });
  await post(`${project}/questions/${id}/answers`, { text: words(300) });
  await read(`${project}/questions/${id}`);
  await read(`${project}/questions`);
}

async function changing(session: Played) {
  const { project, path, lines } = session;
  await session.idle();
  for (const item of ['rules/BR-1', 'rules/BR-2', 'rules/BR-3', 'stories/ST-7', 'stories/ST-8']) {
    const change = { baseVersion: 1, description: words(200) };
    await post(`${project}/${item}/preview`, change);
    await watch.request('PATCH', `${project}/${item}`, change);
  }
  const renewed = (text: string, type: string, field = 'key') =>
    (assignedIn(text)[type] ?? []).map((name) => ({ [field]: name, reconfirm: true }));
  const { stories } = await session.artifacts();
  const epicOf = ({ key }: any) => stories.find((story) => story.key === key).epic;
  const epicsOf = (revised: any[]) =>
    [...new Set(revised.map(epicOf))].map((key) => ({
      key,
      stories: revised.filter((story) => epicOf(story) === key),
    }));
  Object.assign(lines, {
    criativo: [reply(call('write_brief', {}))],
    'ux-designer': [
      ({ lastText }) =>
        reply(call('propose_prototype', { prototipo: { telas: renewed(lastText, 'screen', 'id') } })),
    ],
    po: [
      ({ lastText }) =>
        reply(
          call('write_backlog', { epics: epicsOf(renewed(lastText, 'story')) }),
          call('offer_handoff', { summary: 'Again' }),
        ),
    ],
    arquiteto: [
      ({ lastText }) => reply(call('create_module_map', { modules: renewed(lastText, 'module', 'name') })),
    ],
    'dev-lead': [
      ({ lastText }) =>
        reply(call('propose_execution_plan', { summary: 'Again', tasks: renewed(lastText, 'task') })),
    ],
  });
  const { id } = await watch.time('applying a change, up to its new plan', async () => {
    const change = await post(`${project}/changes`);
    await session.pendingPlan();
    return change;
  });
  await read(`${project}/changes/${id}/difference`);
  const plan = await session.pendingPlan();
  await read(`${path}/actions/${plan.id}/difference`);
  await read(
    `${path}/handoffs/${(await session.view()).handoffs.findLast(({ fromAgent }) => fromAgent === 'po').id}/difference`,
  );
  await post(`${path}/actions/${plan.id}/deny`, { reason: words(100) });
  await session.idle();
}

async function talking(session: Played, { characters, tokens }: Size) {
  const { project, path, lines } = session;
  const slow = held();
  lines.criativo = [
    slow.line,
    reply(call('ask_questions', { questions: [{ id: 'a', label: 'Why?', type: 'text' }] })),
  ];
  await post(`${path}/agents/criativo/messages`, { text: words(characters) });
  await eventually(() => slow.request);
  await post(`${path}/agents/criativo/cancel`);
  await post(`${path}/agents/criativo/retry`);
  const form: any = await viewed(session, ({ forms }) => forms[0]);
  await post(`${path}/agents/criativo/answers`, {
    formId: form.id,
    answers: [{ id: 'a', answer: words(100) }],
  });
  await post(`${project}/comments`, { about: 'ST-1', text: words(300) });
  await post(`${path}/handoffs/${(await post(`${path}/handoffs`, { toAgent: 'po' })).id}/decline`);
  await session.idle();

  const content = `:root {\n${range(1, tokens)
    .map((index) => `--c${index}: #${randomBytes(3).toString('hex')};\n`)
    .join('')}}`;
  await watch.request('PUT', `${project}/tokens`, { file: 'tokens.css', content });
  await read(`${project}/tokens`);
  await watch.request('DELETE', `${project}/tokens`);
  await watch.request('PUT', `${project}/codebase`, { codebase: null });
  await watch.request('PATCH', project, { name: words(30) });
  await post(`${project}/sessions/${(await post(`${project}/sessions`)).id}/close`);
  await post('/api/projects', { name: words(30) });
  await post('/api/example');
}

async function people({ people: count }: Size) {
  const invite = () =>
    post('/api/invitations', { name: words(20), role: 'member', grants: { everything: true } });
  for (let joined = 0; joined < count; joined++)
    await useLink(server.client.url, (await invite()).link).expect(200);
  await watch.request('DELETE', `/api/invitations/${(await invite()).id}`);
  await watch.request('DELETE', `/api/tokens/${(await post('/api/tokens', { name: 'Bench' })).id}`);
  for (const page of ['tokens', 'names']) await read(`/api/${page}`);
  const person = `/api/people/${(await read('/api/people')).people.findLast(({ id }) => id !== 'owner').id}`;
  await watch.request('PATCH', person, { name: words(20) });
  await post(`${person}/link`);
  await post(`${person}/sign-out`);
  await watch.request('DELETE', person);
}

async function siteQueue({ theirs, pixels, queued, characters }: Size) {
  const { api } = theirs;
  const photo = await sharp(randomBytes(pixels ** 2 * 3), {
    raw: { width: pixels, height: pixels, channels: 3 },
  })
    .jpeg()
    .toBuffer();
  await read(`${api}/files/${(await post(`${api}/images`, photo)).id}`);
  const brief = (text: string) => ({
    page: '/',
    instructions: designer.expect([reply(edit('index.html', '</h1>', `</h1><p>${text}</p>`), finish())])
      .words,
  });
  const settled = async (request: Promise<{ id?: string }>, id?: string) =>
    theirs.settled((await request).id ?? id);
  const reviewed = await settled(post(`${api}/console`, brief('Reviewed')));
  await settled(post(`${api}/tasks/${reviewed.id}/revise`, { instructions: 'Again.' }), reviewed.id);
  await settled(post(`${api}/tasks/${reviewed.id}/approve`), reviewed.id);
  await settled(post(`${api}/tasks/${reviewed.id}/revert`));

  const slow = held(reply(finish()));
  await theirs.queue([slow.line]);
  const ids = [];
  while (ids.length < queued)
    ids.push((await post(`${api}/tasks`, { ...brief('More'), draft: words(characters / 20) })).id);
  for (const page of ['', '/tasks', `/tasks/${ids[0]}`, '/qa']) await read(api + page);
  await read('/api/sites');
  for (const id of ids) await post(`${api}/tasks/${id}/cancel`);
  await post(`${api}/tasks/${ids[0]}/retry`);
  await post(`${api}/collections/notes/entries`, { values: { title: words(30), body: words(characters) } });
  await post(`${api}/qa`);
  const last = await post(`${api}/rebuild`);
  slow.release();
  await theirs.settled(last.id);
  const { findings } = await eventually(async () => theirs.get('/qa').then((qa) => !qa.checking && qa));
  await settled(post(`${api}/qa/dispatch`, { findings: [findings[0].id], instructions: 'Mend it.' }));
}

async function commands({ projectId, project }: Played, { size, theirs }: Size) {
  const env = { ...testEnvironment(server.model), ...withoutBrowser };
  const run = (name: string, ...rest: string[]) =>
    watch.time(`mutirao ${name}`, async () =>
      expect(await finished([...name.split(' '), ...rest], env, server.folder)).toMatchObject({ code: 0 }),
    );
  await run('link');
  await run('token');
  await run('doctor');
  await run('export', '--format', 'markdown', '--project', projectId, '--out', `${size}.zip`);
  await run('backup', `${size}.backup`);
  await run('brief', 'Anything.', '--site', theirs.id, '--no-wait');
  await run('site rebuild', theirs.id);
  await post(`${project}/features`, { name: words(30) });
}

test.each(sizes)(
  '$size inputs',
  async (size) => {
    watch.size = size.size;
    const session = await toApprovedPlan(size);
    await reading(session);
    await building(session);
    await changing(session);
    await talking(session, size);
    await people(size);
    await siteQueue(size);
    await commands(session, size);
  },
  1_200_000,
);

test('the table', () => watch.print());
