import { mkdir, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { Cast, held, toBrief, toPendingPlan } from '../support/cast.js';
import { eventually } from '../support/client.js';
import { flowContract } from '../support/flow-contract.js';
import { useStack } from '../support/one-process.js';
import { idea } from '../support/small-product.js';

const cast = new Cast();
const world = useStack({ script: cast.script });
const dataDir = () => join(world.folder, '.mutirao');

flowContract({ cast, clients: () => [world.client], dataDir });

afterEach(() => expect(world.model.exchanges.flatMap(({ rejected }) => rejected ?? [])).toEqual([]));

it('answers each refusal of the readiness click with its status, and records the click all the same', async () => {
  const slow = held();
  const session = await cast.play(world.client, { criativo: [slow.line] });
  const click = async () => (({ status, body }) => `${status} ${body.code}`)(await session.post('readiness'));
  expect(await click()).toBe('422 no_business_rule');
  await session.say(idea);
  expect(await click()).toBe('409 turn_in_progress');
  slow.release();
  await session.idle();
  expect((await session.view()).readiness).toEqual({ available: true });
  await session.post('readiness').expect(202);
  await session.event('agent.activated');
  expect(await click()).toBe('409 already_ready');

  expect(await session.events('readiness.confirmed')).toHaveLength(4);
  const [{ gates }] = (await world.client.get(session.project)).body.features;
  expect(gates[0]).toEqual({ id: 'necessidade-validada', severity: 'warning', passed: true });
});

it('writes no brief in a failed readiness turn, and accepts by the same click after a retry', async () => {
  const session = await cast.play(world.client);
  await session.talk(idea);
  session.lines.criativo = [{ text: 'Shall I?' }, { text: 'Really?' }];
  const click = await session.post('readiness').expect(202);
  await session.idle();
  expect(await session.agent('criativo')).toMatchObject({
    status: 'failed',
    canRetry: true,
    failure: { reason: 'no_artifact' },
  });
  expect((await session.view()).handoffs).toEqual([]);

  await session.post('agents/criativo/retry').expect(202);
  expect((await session.event('agent.activated')).payload.implicito.readinessEventId).toBe(click.body.id);
});

it('checks the budget before every call, and goes on once it is raised', async () => {
  const session = await cast.play(world.client, {}, { budgetUsd: 0.000_001 });
  await session.talk(idea);
  expect(session.requests).toHaveLength(1);
  expect((await session.event('agent.error')).payload).toMatchObject({
    origin: 'policy',
    reason: 'budget_exceeded',
  });

  await world.client.send('patch', session.project, { budgetUsd: 5 }).expect(200);
  await session.post('agents/criativo/retry').expect(202);
  await session.idle();
  const costs = (await session.events('model.called')).map(({ payload }) => payload.costMicros);
  expect(costs.map((cost) => Number.isInteger(cost) && cost > 0)).toEqual([true, true]);
  expect((await world.client.get(session.project)).body).toMatchObject({
    spentMicros: costs[0] + costs[1],
    spendIsEstimate: false,
  });
});

it('aborts a running turn when its session closes, and refuses later commands', async () => {
  const slow = held();
  const session = await cast.play(world.client, { po: [slow.line] });
  await toBrief(session);
  await eventually(() => slow.request);
  await session.post('close').expect(200);
  await eventually(() => slow.request.signal.aborted);

  const [, offer] = (await session.view()).handoffs;
  expect(offer.status).toBe('superseded');
  for (const command of [
    session.say('Hello'),
    session.post('readiness'),
    session.post('close'),
    session.post(`handoffs/${offer.id}/accept`),
  ]) {
    expect((await command.expect(409)).body.code).toBe('session_closed');
  }
});

it('keeps an acceptance whose repository could not be made, and delivers on a second approval', async () => {
  const session = await cast.play(world.client);
  const obstacle = join(dataDir(), 'repositories', session.projectId);
  await mkdir(join(obstacle, '..'), { recursive: true });
  await writeFile(obstacle, 'a file where the folder should go');
  const plan = await toPendingPlan(session);
  expect((await session.event('agent.error')).payload).toMatchObject({
    origin: 'infra',
    reason: 'provision_failed',
  });

  await session.post(`actions/${plan.id}/approve`).expect(200);
  expect((await session.event('proposed_action.failed')).payload.message).toContain('approve the plan again');
  await rm(obstacle);
  await session.post(`actions/${plan.id}/approve`).expect(200);
  await session.event('proposed_action.executed');
  expect(await session.events('repository.provisioned')).toHaveLength(1);
});

it('keeps a reply while the log is full, and records it once there is room, with no second call', async () => {
  const slow = held({ text: 'Paid for.' });
  const session = await cast.play(world.client, { criativo: [slow.line] });
  await session.say('Hello').expect(202);
  await eventually(() => slow.request);
  const { manager, connection } = world.stack.runtime.bus;
  await manager.streams.update('MUTIRAO_LOG', {
    max_msgs: (await manager.streams.info('MUTIRAO_LOG')).state.messages,
  });
  expect((await session.say('More').expect(503)).body.code).toBe('log_unavailable');

  const appends = connection.subscribe(`log.project.${session.projectId}`, { callback: () => undefined });
  slow.release();
  await eventually(() => appends.getReceived() >= 3, 'repeated appends');
  appends.unsubscribe();
  await manager.streams.update('MUTIRAO_LOG', { max_msgs: -1 });
  await session.idle();
  expect([session.requests.length, (await session.events('model.called')).length]).toEqual([1, 1]);
  expect((await session.event('agent.response')).payload.text).toBe('Paid for.');
});
