import { cp, readdir, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { Cast, held, toBrief, toPendingPlan } from '../support/cast.js';
import { eventually } from '../support/client.js';
import { useServer } from '../support/own-process.js';
import { idea, rules } from '../support/small-product.js';

const cast = new Cast();
const server = useServer({ script: cast.script, record: true });
const { client, inData, start, killEverything } = server;

async function allThatItShows() {
  const { projects } = (await client.get('/api/projects').expect(200)).body;
  const paths = projects.flatMap(({ id }) =>
    ['', '/artifacts', '/events'].map((part) => `/api/projects/${id}${part}`),
  );
  return [
    projects,
    ...(await Promise.all(paths.map(async (path) => (await client.get(path).expect(200)).body))),
  ];
}

it('resumes turns, queues and a pending plan after kill -9, repeating no recorded step and no kickoff', async () => {
  const [secondStep, kickoff] = [held(), held()];
  const talking = await cast.play(client, { criativo: [{ calls: [rules] }, secondStep.line] });
  const starting = await cast.play(client, { po: [kickoff.line] });
  const waiting = await cast.play(client);
  const plan = await toPendingPlan(waiting);
  await toBrief(starting);
  await talking.say(idea).expect(202);
  await eventually(() => secondStep.request && kickoff.request);
  await talking.say('Queued').set('Idempotency-Key', 'queued').expect(202);

  await killEverything();
  await start();
  await talking.say('Queued').set('Idempotency-Key', 'queued').expect(202);
  await Promise.all([talking.idle(), starting.idle()]);

  expect(talking.requests[2].body).toEqual(secondStep.request.body);
  expect(await talking.events('artifact.business_rule')).toHaveLength(2);
  expect((await talking.events('turn.ended')).map(({ payload }) => payload.outcome)).toEqual([
    'done',
    'done',
  ]);
  expect(
    (await starting.events('turn.started')).filter(({ payload }) => payload.cause === 'kickoff'),
  ).toHaveLength(1);
  expect(await starting.events('artifact.story')).toHaveLength(2);

  expect([(await waiting.agent('dev-lead')).status, waiting.calls('dev-lead').length]).toEqual([
    'awaiting_approval',
    1,
  ]);
  await waiting.post(`actions/${plan.id}/approve`).expect(200);
  await waiting.event('proposed_action.executed');
});

it('finishes, after a restart, a turn that Ctrl-C interrupted', async () => {
  const slow = held();
  const session = await cast.play(client, { criativo: [slow.line] });
  await session.say('Hello').expect(202);
  await eventually(() => slow.request);
  expect(await server.process.kill('SIGINT')).toBe(0);
  await start();
  await session.idle();
  expect((await session.events('turn.ended')).map(({ payload }) => payload.outcome)).toEqual(['done']);
});

async function overwriteWithRubbish() {
  const entries = await readdir(inData('projections'), { recursive: true, withFileTypes: true });
  for (const file of entries.filter((entry) => entry.isFile()))
    await writeFile(join(file.parentPath, file.name), 'rubbish');
}

it.each([
  ['deleted', () => rm(inData('projections'), { recursive: true })],
  ['corrupt', overwriteWithRubbish],
])('loses nothing, and repeats nothing, when projections/ is %s', async (_, damage) => {
  const session = await cast.play(client);
  await toBrief(session);
  await session.idle();
  const [before, calls] = [await allThatItShows(), server.model.exchanges.length];

  await server.process.kill('SIGKILL');
  await damage();
  await start();
  expect(await allThatItShows()).toEqual(before);
  await session.talk('Still there?');
  expect(server.model.exchanges).toHaveLength(calls + 1);
  expect(JSON.stringify(session.requests.at(-1).body.messages)).toContain(idea);
});

it('rebuilds projections that are ahead of the log, as after restoring an older copy of it', async () => {
  const before = await allThatItShows();
  await server.process.kill('SIGTERM');
  await cp(inData('log'), join(server.folder, 'older log'), { recursive: true });
  await start();
  await toBrief(await cast.play(client));
  await allThatItShows();

  await server.process.kill('SIGTERM');
  await rm(inData('log'), { recursive: true });
  await cp(join(server.folder, 'older log'), inData('log'), { recursive: true });
  await start();
  expect(await allThatItShows()).toEqual(before);
});

it('stops, and says why, when its nats-server dies', async () => {
  process.kill(server.natsPid(), 'SIGKILL');
  expect(await server.process.exited).toBe(1);
  expect(server.process.stderr).toContain('nats-server has stopped');
});
