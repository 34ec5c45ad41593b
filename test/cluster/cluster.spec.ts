import { join } from 'node:path';
import request from 'supertest';
import { provideNatsServer, serviceNames, startNatsServer } from '#launcher';
import { type ScriptedModel, startScriptedModel } from '#scripted-model';
import { Cast, held, toBrief, toPendingPlan } from '../support/cast.js';
import { Client, eventually } from '../support/client.js';
import { flowContract } from '../support/flow-contract.js';
import { removeFolder, scratchFolder, testEnvironment } from '../support/one-process.js';
import { startPostgres } from '../support/postgres.js';
import { finished, freePort, killAll, mutirao } from '../support/processes.js';
import { call, idea, rule } from '../support/small-product.js';
import { range } from '../support/sse.js';

const cast = new Cast();
const replicas: Record<string, ReturnType<typeof mutirao>[]> = {};
let clients: Client[];
let folder: string;
let model: ScriptedModel;
let nats: Awaited<ReturnType<typeof startNatsServer>>;
let postgres: Awaited<ReturnType<typeof startPostgres>>;

const environment = () => ({
  ...testEnvironment(model),
  NATS_URL: nats.url.replace('//', `//${nats.token}@`),
  DATABASE_URL: postgres.url,
});

async function start(name: string, env = {}) {
  const replica = mutirao(['start', name], { ...environment(), ...env }, folder);
  (replicas[name] ??= []).push(replica);
  await replica.printed(/is ready/);
  return replica;
}

const stopAll = (name: string, signal: NodeJS.Signals) =>
  Promise.all(replicas[name].splice(0).map((replica) => replica.kill(signal)));

beforeAll(async () => {
  folder = await scratchFolder();
  const { path } = await provideNatsServer({
    configuredPath: process.env.MUTIRAO_NATS_SERVER,
    progress: () => undefined,
  });
  [nats, postgres, model] = await Promise.all([
    startNatsServer({ binary: path, dataDir: join(folder, 'nats') }),
    startPostgres(),
    startScriptedModel({ script: cast.script }),
  ]);
  await Promise.all([...serviceNames, 'gateway', 'criativo', 'acceptance'].map((name) => start(name)));
  clients = replicas.gateway.map(({ stdout }) => new Client(/ready at (\S+)/.exec(stdout)[1]));
});

afterAll(async () => {
  await killAll();
  await Promise.all([nats?.stop(), postgres?.remove(), model?.close()]);
  await removeFolder(folder);
});

flowContract({ cast, clients: () => clients, dataDir: () => join(folder, '.mutirao') });

it('keeps one schema for each service, and snapshots of the projects that it works on', async () => {
  const session = await cast.play(clients[0], {
    criativo: [
      { calls: [call('record_rules', { rules: range(1, 500).map((number) => rule(`Rule ${number}`)) })] },
    ],
  });
  await session.talk('Many rules.');
  const count = async (name: string, rows: string) =>
    Number((await postgres.query(`SELECT count(*) FROM mutirao_${name.replace('-', '_')}.${rows}`))[0].count);
  for (const name of serviceNames) await eventually(() => count(name, 'position WHERE "streamSeq" > 0'));
  const snapshot = `snapshot WHERE subject LIKE '%${session.projectId}'`;
  await eventually(async () => (await count('criativo', snapshot)) && count('gateway', snapshot));
  expect(await count('dev-lead', snapshot)).toBe(0);
});

it('issues a token from the command line that every gateway takes', async () => {
  const token = (await finished(['token'], environment(), folder)).stdout.trim();
  for (const { url } of clients) await new Client(url, token).get('/api/me').expect(200);
});

it('answers 503 and records nothing while a service is down, which then does what it owes', async () => {
  const session = await cast.play(clients[0]);
  await stopAll('po', 'SIGTERM');
  await toBrief(session);
  expect((await session.say('Hello', 'po').expect(503)).body).toMatchObject({
    code: 'service_unavailable',
    detail: expect.stringContaining('po'),
  });
  expect(await session.events('chat.message')).toHaveLength(1);

  const port = await freePort();
  await start('po', { PORT: `${port}` });
  await request(`http://127.0.0.1:${port}`).get('/readyz').expect(200);
  await session.event('artifact.backlog');
});

it('applies the implicit rule to an offer made while acceptance was down', async () => {
  const session = await cast.play(clients[0]);
  await stopAll('acceptance', 'SIGKILL');
  await session.talk(idea);
  await session.post('readiness').expect(202);
  await session.offerTo('po');
  await start('acceptance');
  expect((await session.event('agent.activated')).payload.implicito).toBeDefined();
});

it('records one outcome when a paused worker wakes after another took over', async () => {
  await stopAll('criativo', 'SIGTERM');
  const sleeper = await start('criativo');
  const record = (title: string) => ({ calls: [call('record_rules', { rules: [rule(title)] })] });
  const [late, lastStep] = [held(record('From the sleeper')), held()];
  const session = await cast.play(clients[0], {
    criativo: [late.line, record('From the other'), lastStep.line],
  });
  await session.say('Hello').expect(202);
  await eventually(() => late.request);

  sleeper.child.kill('SIGSTOP');
  late.release();
  const other = await start('criativo');
  await eventually(() => lastStep.request);
  sleeper.child.kill('SIGCONT');
  await eventually(
    async () => (await session.events('model.called')).length === 2,
    "the sleeper's call being charged",
  );

  // The sleeper has lost, but must have left the turn on the queue for when the winner dies.
  await other.kill('SIGKILL');
  await session.idle();
  expect((await session.events('artifact.business_rule')).map(({ payload }) => payload.title)).toEqual([
    'From the other',
  ]);
  expect(await session.events('turn.ended')).toHaveLength(1);
});

it('has a second repository service stand by until the first is gone', async () => {
  const [first] = replicas.repository;
  await (await start('repository')).printed(/Standing by/);
  const session = await cast.play(clients[0]);
  const plan = await toPendingPlan(session);
  await first.kill('SIGKILL');
  await session.post(`actions/${plan.id}/approve`).expect(200);
  await session.event('proposed_action.executed');
});

it('goes on without PostgreSQL, and rebuilds schemas that were dropped', async () => {
  const list = () => clients[0].get('/api/projects');
  const before = (await list()).body.projects;
  await postgres.stop();
  const session = await cast.play(clients[0]);
  await toBrief(session);
  await session.idle();

  await postgres.start();
  await postgres.query('DROP SCHEMA mutirao_gateway, mutirao_po CASCADE');
  await session.talk('Still there?', 'po');
  const after = await eventually(async () => (await list()).body.projects);
  expect(after).toEqual([expect.objectContaining({ id: session.projectId }), ...before]);
  expect(session.calls('po')).toHaveLength(2);
});
