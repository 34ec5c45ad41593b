// What several replicas owe each other: a bound, a clean hand-over, and one id through all their logs.
import request from 'supertest';
import { checkLog } from '../chaos/check-log.js';
import { People, unhurriedModel } from '../chaos/people.js';
import { seeded } from '../chaos/random.js';
import { replicated, wholeLog } from '../chaos/round.js';
import { Cast, held } from '../support/cast.js';
import { type Client, eventually, ownerToken } from '../support/client.js';
import { idea, rules } from '../support/small-product.js';
import { range, readStream } from '../support/sse.js';
import { deploy, type Deployment, type Replica } from './deployment.js';

const cast = new Cast();
let script = cast.script;
let deployment: Deployment;
let client: Client;
let gateway: Replica;
let first: Replica;
let second: Replica;

const outcomes = async (session) =>
  (await session.events('turn.ended')).map(({ payload }) => payload.outcome);
const readiness = async ({ url }: Replica) => (await request(url).get('/readyz')).status;
const traceOf = (replica: Replica, id: string) =>
  replica
    .lines()
    .filter(({ correlationId }) => correlationId === id)
    .map(({ msg, types }) => (types ? `commit ${types[0]}` : msg));

beforeAll(async () => {
  deployment = await deploy({ script: (asked) => script(asked), env: { MUTIRAO_MODEL_CALLS: '4' } });
  [gateway, first] = await Promise.all([deployment.add('gateway'), deployment.add('criativo')]);
  client = deployment.client();
});
afterAll(() => deployment.remove());

it('leaves on the queue what a full replica has no room for, and gives one project half at most', async () => {
  const holds = range(1, 7).map(() => held());
  const inFlight = () => holds.filter((hold) => hold.request).length;
  const hog = await cast.play(client, { criativo: holds.slice(0, 3).map(({ line }) => line) });
  const sessions = [hog, await client.openSession(hog.projectId), await client.openSession(hog.projectId)];
  for (const session of sessions) await session.say('Hello').expect(202);
  await eventually(() => inFlight() === 2);
  for (const hold of holds.slice(3)) {
    sessions.push(await cast.play(client, { criativo: [hold.line] }));
    await sessions.at(-1).say('Hello').expect(202);
  }

  const { manager } = await deployment.connect();
  const queue = () => manager.consumers.info('MUTIRAO_WORK', 'criativo');
  await eventually(
    async () => inFlight() === 4 && (await queue()).num_pending === 2,
    'two tickets left over',
  );
  expect(await first.metrics()).toContain('mutirao_model_calls_in_flight 4');
  expect(holds.slice(0, 3).filter((hold) => hold.request)).toHaveLength(2);

  second = await deployment.add('criativo');
  await eventually(() => inFlight() === 7);
  for (const hold of holds) hold.release();
  for (const session of sessions) await session.idle();
  await second.signal('SIGTERM');
});

it('drains: not ready at once, the call in flight recorded, and the rest left to another replica', async () => {
  const [inFlight, next] = [held({ calls: [rules] }), held()];
  const session = await cast.play(client, { criativo: [inFlight.line, next.line] });
  await session.say(idea).set('X-Request-Id', 'the-idea').expect(202).expect('X-Request-Id', 'the-idea');
  await eventually(() => inFlight.request);
  await session.say('A private afterthought').set('X-Request-Id', 'the-queued-one').expect(202);

  const exited = first.signal('SIGTERM');
  await eventually(async () => (await readiness(first)) === 503);
  const newcomer = await cast.play(client);
  await newcomer.say('Hello').expect(202);
  inFlight.release();
  expect(await exited).toBe(0);
  expect([session.requests.length, newcomer.requests.length]).toEqual([1, 0]);
  expect(await session.events('artifact.business_rule')).toHaveLength(2);

  await second.start();
  next.release();
  await Promise.all([session.idle(), newcomer.idle()]);
  expect([await outcomes(session), session.requests.length]).toEqual([['done', 'done'], 3]);
  // The second call came from the other replica, and still read the whole of the first one's input from cache.
  const [before, after] = (await session.events('model.called')).map(({ payload }) => payload.usage);
  expect(after.cacheReadTokens).toBe(before.inputTokens + before.cacheReadTokens + before.cacheWriteTokens);
});

it('has logged both of those requests to their model calls, across the restart, and no secret or text', async () => {
  await eventually(() => traceOf(second, 'the-queued-one').length === 3);
  expect([gateway, first, second].map((replica) => traceOf(replica, 'the-idea'))).toEqual([
    ['request'],
    ['commit chat.message', 'model call', 'commit model.called'],
    ['model call', 'commit model.called'],
  ]);
  expect([gateway, first, second].map((replica) => traceOf(replica, 'the-queued-one'))).toEqual([
    ['request'],
    ['commit chat.message'],
    ['commit turn.started', 'model call', 'commit model.called'],
  ]);

  const { headers } = await client
    .get('/api/no/private/route?token=private')
    .set('X-Request-Id', 'a "private" id');
  expect(headers['x-request-id']).toMatch(/^[\da-f-]{36}$/);
  await eventually(() => traceOf(gateway, headers['x-request-id']).length === 1);
  const printed = deployment.replicas
    .flatMap(({ runs }) => runs.map((run) => run.stdout + run.stderr))
    .join();
  const natsToken = new URL(deployment.nats.urls[0]).username;
  for (const secret of [ownerToken, deployment.model.apiKey, natsToken, 'token=', 'borrow', 'private'])
    expect(printed).not.toContain(secret);
});

it('counts what it did, on the port for metrics alone, with no id in a label', async () => {
  const stream = readStream(`${client.url}${(await cast.play(client)).project}/stream`);
  await stream.opened;
  const [ofGateway, ofAgent] = [await gateway.metrics(), await second.metrics()];
  stream.close();
  expect(ofGateway).toContain('mutirao_open_streams 1');
  expect(ofGateway).toMatch(
    /mutirao_commands_total\{route="POST [^"]*\/:agent\/messages",status="202"\} 10\n/,
  );
  expect(ofAgent).toContain('mutirao_turns_total{agent="criativo",outcome="done"} 3');
  expect(ofAgent).toContain('mutirao_model_calls_total{agent="criativo",outcome="reply"} 3');
  for (const name of [
    'model_tokens_total{agent="criativo",kind="output"}',
    'model_cost_usd_total{agent="criativo"}',
  ])
    expect(Number(ofAgent.split(`mutirao_${name} `)[1].split('\n')[0])).toBeGreaterThan(0);
  expect(ofAgent).toMatch(
    /mutirao_append_seconds_count 4\n[^]*mutirao_projection_lag\{service="criativo"\} \d/,
  );
  expect(ofGateway + ofAgent).not.toMatch(/[\da-f]{8}-[\da-f]{4}/);
  expect((await client.get('/metrics')).text).not.toContain('mutirao_');
});

it('stops on a second signal without waiting for the model, and another replica resumes a killed one', async () => {
  const [abandoned, killed] = [held(), held()];
  const session = await cast.play(client, { criativo: [abandoned.line, killed.line] });
  await session.say('Hello').expect(202);
  await eventually(() => abandoned.request);
  void second.signal('SIGTERM');
  await first.start();
  expect(abandoned.request.signal.aborted).toBe(false);
  await eventually(
    () => {
      void second.signal('SIGTERM');
      return abandoned.request.signal.aborted;
    },
    'the call being dropped well before the 25 s are up',
    10_000,
  );

  await eventually(() => killed.request);
  await Promise.all([first.signal('SIGKILL'), second.runs.at(-1).exited]);
  await second.start();
  await session.idle();
  expect(await outcomes(session)).toEqual(['done']);
});

it('fails no turn, and repeats no model call, while every service is restarted under load', async () => {
  let calls = 0;
  const model = unhurriedModel(seeded('model'));
  script = (asked) => (calls++, model(asked));
  const others = replicated.filter((name) => name !== 'criativo');
  const added = [...others, 'repository'].map((name) => deployment.add(name));
  await Promise.all([...added, first.start()]);
  const before = (await wholeLog(deployment)).length;

  let isRolling = true;
  const gateways = deployment.replicasOf('gateway').map(({ url }) => url);
  const people = new People(gateways, seeded('people'), AbortSignal.timeout(200_000));
  const working = people.work(4, () => isRolling);
  // As Kubernetes does it: a service never goes without a replica, except one that owns a disk.
  const roll = async (name: string) => {
    const old = deployment.replicasOf(name);
    if (old.length === 1 && name !== 'repository') await deployment.add(name);
    for (const replica of old) {
      expect([name, await replica.signal('SIGTERM')]).toEqual([name, 0]);
      if (old.length > 1 || name === 'repository') await replica.start();
    }
  };
  await Promise.all([...replicated, 'repository'].map(roll)).finally(() => (isRolling = false));
  await working;

  const entries = (await wholeLog(deployment)).slice(before);
  expect([...checkLog(entries, people)]).toEqual([]);
  // A client that is given a gateway which is down tries the other. Nothing else may go wrong.
  expect(Object.keys(people.setbacks).filter((code) => code !== 'no_connection')).toEqual([]);
  const events: any[] = entries.flatMap((entry) => entry.events);
  const count = (matches: (event: any) => boolean) => events.filter(matches).length;
  const stopped = count(({ payload }) => payload.outcome === 'cancelled');
  expect(calls).toBeLessThanOrEqual(count(({ type }) => type === 'transcript.appended') + stopped);
}, 300_000);
