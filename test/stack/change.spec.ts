import { strFromU8, unzipSync } from 'fflate';
import { Cast, held, toBrief, toPendingPlan } from '../support/cast.js';
import { eventually, type SessionClient } from '../support/client.js';
import { assignedIn, largeProduct } from '../support/large-product.js';
import { useStack } from '../support/one-process.js';
import { call, offer } from '../support/small-product.js';

const cast = new Cast();
const world = useStack({ script: cast.script });

const get = async (session: SessionClient, path: string) =>
  (await world.client.get(`${session.project}/${path}`).expect(200)).body;
const patch = (session: SessionClient, path: string, body: object) =>
  world.client.send('patch', `${session.project}/${path}`, body);
const stories = (...revised: object[]) =>
  call('write_backlog', { epics: [{ key: 'EP-1', stories: revised }] });
const keysOf = (items: { key: string }[]) => items.map(({ key }) => key);

/** Each does what its update lists, and no more. */
const updates = () => ({
  criativo: { calls: [call('write_brief', {})] },
  po: ({ lastText }) => ({
    calls: [
      stories(...assignedIn(lastText).story.map((key) => ({ key, description: `${key}, for ten days.` }))),
      offer,
    ],
  }),
  arquiteto: ({ lastText }) => ({
    calls: [
      call('create_module_map', {
        modules: assignedIn(lastText).module.map((name) => ({ name, reconfirm: true })),
      }),
      offer,
    ],
  }),
  'dev-lead': ({ lastText }) => ({
    calls: [
      call('propose_execution_plan', {
        summary: 'All of it.',
        tasks: assignedIn(lastText).task.map((key) => ({ key, reconfirm: true })),
      }),
    ],
  }),
});

async function applied(session: SessionClient) {
  const { id } = (await world.client.post(`${session.project}/changes`).expect(201)).body;
  return eventually(async () =>
    (await get(session, 'changes')).changes.find((change) => change.id === id && change.outcome),
  );
}

async function exportedLines(session: SessionClient, format: string): Promise<string[]> {
  const { body, type } = await world.client
    .get(`${session.project}/export?format=${format}`)
    .responseType('blob')
    .expect(200);
  const files = type === 'application/zip' ? Object.values(unzipSync(body)) : [body];
  return files.flatMap((file) => strFromU8(file).split('\n'));
}

it('takes one revised rule through a project of 40 rules and 120 stories, and touches nothing else', async () => {
  const product = largeProduct(40, 120);
  const session = await cast.play(world.client, {
    criativo: [{ calls: [product.rules] }],
    po: [{ calls: [product.backlog, offer] }],
    arquiteto: [{ calls: [product.map, offer] }],
    'dev-lead': [{ calls: [product.plan] }],
  });
  await session.post(`actions/${(await toPendingPlan(session)).id}/approve`).expect(200);
  await session.event('proposed_action.executed');
  const formats = ['markdown', 'html', 'speckit', 'kiro', 'jira'];
  const before = {
    artifacts: await session.artifacts(),
    exports: await Promise.all(formats.map((format) => exportedLines(session, format))),
  };

  const edit = { baseVersion: 1, description: 'A loan lasts ten days.' };
  const impact = (await world.client.post(`${session.project}/rules/BR-7/preview`, edit).expect(200)).body;
  expect((await get(session, 'trace')).stale).toEqual([]);
  expect((await patch(session, 'rules/BR-7', edit).expect(200)).body).toEqual({ key: 'BR-7', version: 2 });
  expect((await patch(session, 'rules/BR-7', edit).expect(409)).body.code).toBe('stale_version');

  const trace = await get(session, 'trace');
  const citing = ['ST-7', 'ST-47', 'ST-87'];
  expect(keysOf(trace.stale)).toEqual(['BRIEF-1', ...citing]);
  expect(trace.stale[1].because).toBe('BR-7 changed after version 1');
  expect(trace.links).toContainEqual({ from: 'BR-7', to: 'ST-47', version: 1 });
  expect([impact.stale, impact.atRisk]).toEqual([trace.stale, trace.atRisk]);

  const calls = session.requests.length;
  for (const [agent, line] of Object.entries(updates())) session.lines[agent] = [line];
  const change = await applied(session);
  expect(change.steps.map(({ agent, status }) => `${agent} ${status}`)).toEqual(
    Object.keys(updates()).map((agent) => `${agent} finished`),
  );
  expect(session.requests.length - calls).toBe(4);
  expect(await get(session, 'trace')).toMatchObject({ stale: [], atRisk: [], uncovered: [] });

  const tasks = citing.map((key) => key.replace('ST', 'TK'));
  const everyItem = ({ rules, stories, epics, map, plan }) => [
    ...rules,
    ...stories,
    ...epics,
    ...map.modules,
    ...plan.tasks,
  ];
  const [was, is] = [everyItem(before.artifacts), everyItem(await session.artifacts())];
  expect(keysOf(is)).toEqual(keysOf(was));
  expect(keysOf(is.filter((item, index) => JSON.stringify(item) !== JSON.stringify(was[index])))).toEqual([
    'BR-7',
    ...citing,
    'module:part-3',
    ...tasks,
  ]);

  const difference = await get(session, `changes/${change.id}/difference`);
  expect(keysOf(difference.items)).toEqual(['BR-7', 'BRIEF-1', ...citing, 'BACKLOG-1', 'MAP', 'PLAN-1']);
  expect(difference.items[0].changes[0].fields[0].pieces).toContainEqual({
    text: expect.stringContaining('ten days'),
    change: 'added',
  });

  const plan = await session.pendingPlan();
  expect(await get(session, `sessions/${session.id}/actions/${plan.id}/difference`)).toMatchObject({
    since: 1,
    items: [{ key: 'PLAN-1', from: 1, to: 2 }],
  });
  await session.post(`actions/${plan.id}/approve`).expect(200);
  for (const [index, format] of formats.entries()) {
    const after = new Set(await exportedLines(session, format));
    const gone = before.exports[index].filter((line) => !after.has(line));
    // Rewriting an assumed rule confirms it, which shows where it is cited and in the count of assumptions.
    const isTouched = /(Rule |BR-)7\b|do (7|47|87)\b|Assumptions/;
    expect([format, gone.filter((line) => !isTouched.test(line))]).toEqual([format, []]);
    expect([...after].join('\n')).toContain('ST-47, for ten days.');
  }
});

it("keeps a person's edit made while the PO's call is in flight", async () => {
  const session = await cast.play(world.client);
  await toBrief(session);
  await session.idle();
  const slow = held({ calls: [stories({ key: 'ST-1', description: 'The model’s words.' })] });
  session.lines.po = [slow.line];
  await session.say('Improve ST-1.', 'po').expect(202);
  await eventually(() => slow.request);
  await patch(session, 'stories/ST-1', { baseVersion: 1, description: 'My own words.' }).expect(200);
  slow.release();
  await session.idle();

  expect((await session.artifacts()).stories[0]).toMatchObject({ version: 2, description: 'My own words.' });
  expect(session.calls('po').at(-1).lastResults).toMatchObject([
    { isError: true, text: expect.stringContaining('My own words.') },
  ]);
});

it('brings back an earlier version, and shows on a card what differs since the last acceptance', async () => {
  const session = await cast.play(world.client);
  await toPendingPlan(session);
  await patch(session, 'rules/BR-1', { baseVersion: 1, description: 'Ten days.' }).expect(200);
  await session.post(`actions/${(await session.pendingPlan()).id}/approve`).expect(409);
  await patch(session, 'rules/BR-1', { baseVersion: 2, restoreVersion: 9 }).expect(404);
  await patch(session, 'rules/BR-1', { baseVersion: 2, restoreVersion: 1 }).expect(200);
  expect((await session.artifacts()).rules[0]).toMatchObject({
    version: 3,
    source: 'stated',
    quote: 'borrow tools for a week',
  });
  expect((await world.client.post(`${session.project}/changes`).expect(409)).body.code).toBe(
    'nothing_to_apply',
  );

  await patch(session, 'stories/ST-2', { baseVersion: 1, retired: true }).expect(200);
  session.lines.po = [{ calls: [stories({ key: 'ST-1', priority: 2 }), offer] }];
  await session.talk('Offer it again.', 'po');
  const { since, items } = await get(
    session,
    `sessions/${session.id}/handoffs/${(await session.offerTo('arquiteto')).id}/difference`,
  );
  const fields = items.slice(1).map(({ key, changes }) => [key, changes[0].fields.map(({ field }) => field)]);
  expect([since, fields]).toEqual([
    1,
    [
      ['ST-1', ['priority']],
      ['ST-2', ['state']],
    ],
  ]);
});

it('goes on with a change after a restart', async () => {
  const session = await cast.play(world.client);
  await toPendingPlan(session);
  await patch(session, 'rules/BR-1', { baseVersion: 1, description: 'Ten days.' }).expect(200);
  const slow = held();
  for (const [agent, line] of Object.entries(updates()))
    session.lines[agent] = agent === 'po' ? [slow.line, line] : [line];
  await world.client.post(`${session.project}/changes`).expect(201);
  await eventually(() => slow.request);
  await world.restart();
  await session.event('change.ended');
  expect((await get(session, 'trace')).stale).toEqual([]);
  expect(await session.events('change.assigned')).toHaveLength(4);
});
