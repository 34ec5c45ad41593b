import { cp, readdir, readFile, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { type ScriptedModel, startScriptedModel } from '#scripted-model';
import { Cast, held, toBrief, toPendingPlan } from '../support/cast.js';
import { Client, eventually } from '../support/client.js';
import { removeFolder, scratchFolder, testEnvironment } from '../support/one-process.js';
import { killAll, mutirao } from '../support/processes.js';
import { idea, rules } from '../support/small-product.js';

const cast = new Cast();
const client = new Client('');
let model: ScriptedModel;
let folder: string;
let stack: ReturnType<typeof mutirao>;

const inData = (...parts: string[]) => join(folder, '.mutirao', ...parts);
const natsPid = async () => Number(await readFile(inData('run', 'nats.pid'), 'utf8'));

async function start() {
  stack = mutirao(['start'], testEnvironment(model), folder);
  client.url = (await stack.printed(/ready at (\S+)/))[1];
}

async function killEverything() {
  const nats = await natsPid();
  stack.child.kill('SIGKILL');
  process.kill(nats, 'SIGKILL');
  await stack.exited;
}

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

beforeAll(async () => {
  [folder, model] = [await scratchFolder(), await startScriptedModel({ script: cast.script, record: true })];
  await start();
});
afterAll(async () => {
  await stack.kill('SIGTERM');
  await killAll();
  await model.close();
  await removeFolder(folder);
});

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

it('finishes, after a restart, a turn that a clean stop interrupted', async () => {
  const slow = held();
  const session = await cast.play(client, { criativo: [slow.line] });
  await session.say('Hello').expect(202);
  await eventually(() => slow.request);
  expect(await stack.kill('SIGTERM')).toBe(0);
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
  const [before, calls] = [await allThatItShows(), model.exchanges.length];

  await stack.kill('SIGKILL');
  await damage();
  await start();
  expect(await allThatItShows()).toEqual(before);
  await session.talk('Still there?');
  expect(model.exchanges).toHaveLength(calls + 1);
  expect(JSON.stringify(session.requests.at(-1).body.messages)).toContain(idea);
});

it('rebuilds projections that are ahead of the log, as after restoring an older copy of it', async () => {
  const before = await allThatItShows();
  await stack.kill('SIGTERM');
  await cp(inData('log'), join(folder, 'older log'), { recursive: true });
  await start();
  await toBrief(await cast.play(client));
  await allThatItShows();

  await stack.kill('SIGTERM');
  await rm(inData('log'), { recursive: true });
  await cp(join(folder, 'older log'), inData('log'), { recursive: true });
  await start();
  expect(await allThatItShows()).toEqual(before);
});

it('stops, and says why, when its nats-server dies', async () => {
  process.kill(await natsPid(), 'SIGKILL');
  expect(await stack.exited).toBe(1);
  expect(stack.stderr).toContain('nats-server has stopped');
});
