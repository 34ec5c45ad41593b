// The queue only points at work. Whatever becomes of it, what the log owes gets done, and once.
import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import { millis } from '@nats-io/transport-node';
import { projectSubject } from '#log';
import { Schema } from '#projection';
import { Cast, held } from '../support/cast.js';
import { eventually } from '../support/client.js';
import { useStack } from '../support/one-process.js';

const work = 'MUTIRAO_WORK';
const cast = new Cast();
const world = useStack({ script: cast.script, env: { MUTIRAO_MODEL_CALLS: '1' } });
const manager = () => world.stack.runtime.bus.manager;
const queue = async () => (await manager().streams.info(work)).state;

async function query(sql: string, values?: unknown[]) {
  const schema = new Schema(world.stack.runtime.database, 'reader');
  await schema.prepare(world.stack.runtime.log, false);
  return schema.rows.query(sql, values).finally(() => schema.close());
}
const listedAsOwed = async () =>
  (await query('SELECT subject FROM mutirao_criativo.owed')).map(({ subject }) => subject);

/** One turn holds the only place, so the other's ticket waits on the queue. */
async function runningAndWaiting() {
  const hold = held();
  const [running, waiting] = [
    await cast.play(world.client, { criativo: [hold.line] }),
    await cast.play(world.client),
  ];
  await running.say('Hello').expect(202);
  await eventually(() => hold.request);
  await waiting.say('Hello').expect(202);
  await eventually(async () => (await queue()).messages === 2, 'both tickets');

  async function finish({ ticketsLeft = 0 } = {}) {
    hold.release();
    for (const session of [running, waiting]) {
      await session.idle();
      expect((await session.events('turn.ended')).map(({ payload }) => payload.outcome)).toEqual(['done']);
    }
    await eventually(async () => (await queue()).messages === ticketsLeft, 'the tickets being removed');
    return [running.requests.length, waiting.requests.length];
  }
  return { waiting, finish };
}

it('puts back a ticket whose id the server remembers, and adds none for a turn that has its own', async () => {
  const { finish } = await runningAndWaiting();
  const { last_seq: last } = await queue();
  await manager().streams.deleteMessage(work, last);
  await eventually(async () => (await queue()).messages >= 2, 'the ticket being back');
  expect(await finish()).toEqual([1, 1]);
  expect((await queue()).last_seq).toBe(last + 1);
});

it('has the server remember ids for two hours, so a replica that starts in a long turn adds no ticket', async () => {
  const { config } = await manager().streams.info(work);
  expect(millis(config.duplicate_window)).toBe(2 * 60 * 60_000);
});

it.each([
  ['purged', () => manager().streams.purge(work)],
  ['deleted', () => manager().streams.delete(work)],
])('repeats no model call, and leaves no turn open, when the queue is %s', async (_, lose) => {
  const { finish } = await runningAndWaiting();
  await lose();
  expect(await finish()).toEqual([1, 1]);
});

it('replaces a ticket that is stored, but that the consumer has gone past', async () => {
  const { finish } = await runningAndWaiting();
  const { last_seq: skipped } = await queue();
  await manager().consumers.update(work, 'criativo', { max_deliver: 1 });
  const consumer = await world.stack.runtime.bus.jetStream.consumers.get(work, 'criativo');
  (await consumer.next()).nak();
  expect(await finish({ ticketsLeft: 1 })).toEqual([1, 1]);
  expect((await queue()).first_seq).toBe(skipped);
  await manager().streams.purge(work);
  await manager().consumers.update(work, 'criativo', { max_deliver: -1 });
});

it('finds what is owed after a restart with no queue, though its projection is past those commits', async () => {
  const { waiting, finish } = await runningAndWaiting();
  await eventually(async () => (await listedAsOwed()).includes(projectSubject(waiting.projectId)));
  await world.restart(() =>
    rm(join(world.folder, '.mutirao/log/jetstream/$G/streams', work), { recursive: true }),
  );
  expect(await finish()).toEqual([2, 1]);
});

it('takes off its list, with no ticket, a job that the log no longer owes', async () => {
  const session = await cast.play(world.client);
  const { last_seq: last } = await queue();
  const row = [projectSubject(session.projectId), ['long-done']];
  await query('INSERT INTO mutirao_criativo.owed VALUES ($1, 1, $2)', row);
  await eventually(async () => (await listedAsOwed()).length === 0, 'an empty list');
  expect((await queue()).last_seq).toBe(last);
});
