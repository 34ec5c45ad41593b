// Each thing here fails for good, or for a while. It must say so, and the project beside it must not notice.
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { Logger } from '@nestjs/common';
import { projectSubject } from '#log';
import { embeddedDatabase, Schema } from '#projection';
import { Duty, projectFold, type ServiceState, startService } from '#service';
import { EventStream } from '../../gateway/src/events/event-stream.js';
import { Cast, held } from '../support/cast.js';
import { eventually, type SessionClient } from '../support/client.js';
import { useStack } from '../support/one-process.js';
import { smallDisk } from '../support/small-disk.js';
import { idea, rules } from '../support/small-product.js';
import { range, readStream } from '../support/sse.js';

const cast = new Cast();
const env: Record<string, string> = {};
let disk: Awaited<ReturnType<typeof smallDisk>>;
const world = useStack({
  script: cast.script,
  env,
  async prepare(folder) {
    disk = await smallDisk(join(folder, 'disk'), 160);
    env.MUTIRAO_DATA_DIR = join(disk.path, 'data');
  },
});
afterAll(() => disk.unmount());
const { client } = world;

const logged: string[] = [];
const keep = (message: unknown) => logged.push(String(message));
Logger.overrideLogger({ log: () => undefined, warn: keep, error: keep });
const untilLogged = (text: string) => eventually(() => logged.find((line) => line.includes(text)), text);

const outcomes = async (session: SessionClient) =>
  (await session.events('turn.ended')).map(({ payload }) => payload.outcome);

async function expectOthersUnharmed() {
  const other = await cast.play(client);
  const stream = readStream(`${client.url}${other.project}/stream`);
  await other.talk(idea);
  expect(await outcomes(other)).toEqual(['done']);
  const { length } = await other.events();
  await eventually(() => stream.ids().length >= length, 'the live stream');
  stream.close();
  const { projects } = (await client.get('/api/projects').expect(200)).body;
  expect(projects[0].id).toBe(other.projectId);
}

it('does not let the repeat of a Stop that found nothing to stop end a later turn', async () => {
  const slow = held();
  const session = await cast.play(client, { criativo: [slow.line] });
  const stop = () => session.post('agents/criativo/cancel').set('Idempotency-Key', 'stop').expect(202);
  await stop();
  await session.say('Hello').expect(202);
  await stop();
  slow.release();
  await session.idle();
  expect(await outcomes(session)).toEqual(['done']);
  const events = await session.events();
  expect(events.map(({ seq }) => seq)).toEqual(range(1, events.length));
});

it.each(['{', 'null', '{"subject":"log.>","jobId":"a","streamSeq":1}'])(
  'drops the ticket %s',
  async (text) => {
    const { jetStream, manager } = world.stack.runtime.bus;
    const { seq } = await jetStream.publish('work.criativo', text);
    await untilLogged(`Message ${seq} of MUTIRAO_WORK is not a ticket`);
    await eventually(async () => !(await manager.streams.getMessage('MUTIRAO_WORK', { seq })));
    await expectOthersUnharmed();
  },
);

it('tells the session of a job that keeps throwing, once, and then spares the machine', async () => {
  const session = await cast.play(client);
  let tries = 0;
  class Failing extends Duty {
    concerns = ({ projectId }) => projectId === session.projectId;
    owed({ project }: ServiceState) {
      const turn = project.id === session.projectId && project.sessions[session.id]?.lanes.criativo.lastTurn;
      return turn ? [{ id: turn.id, run: () => Promise.reject(new Error(`try ${++tries}`)) }] : [];
    }
  }
  const service = await startService(
    { name: 'failing', fold: projectFold, duty: Failing },
    world.stack.runtime,
  );
  await session.talk('Hello');
  expect(await session.event('agent.error')).toMatchObject({
    sessionId: session.id,
    payload: { origin: 'code', reason: 'job_failed', message: expect.stringContaining('try 3') },
  });
  await untilLogged('will be tried again in 300 s: Error: try 3');
  await expectOthersUnharmed();
  expect([tries, (await session.events('agent.error')).length]).toEqual([3, 1]);
  await service.close();
});

it('fails a command that throws, and says where the cause is', async () => {
  const { connection } = world.stack.runtime.bus;
  const packet = { id: '1', pattern: 'cmd.criativo.message', data: null };
  const { err } = (await connection.request(packet.pattern, JSON.stringify(packet))).json<any>();
  expect(err.message).toMatch(/criativo failed.*X-Request-Id/);
  expect(await world.stack.runtime.metrics.text()).toContain(
    'failures_total{service="criativo",of="command"} 1',
  );
  await expectOthersUnharmed();
});

const commitOf = (seq: number, event: object) =>
  JSON.stringify({ v: 1, id: randomUUID(), seq, createdAt: '2020-01-01T00:00:00.000Z', events: [event] });

it.each([
  ['is not JSON', () => 'my secret idea'],
  ['is not a commit', () => '{"v":1}'],
  ['is in a format (2) that needs a newer Mutirão', () => '{"v":2}'],
  ['cannot be applied', (seq: number) => commitOf(seq, { type: 'model.called' })],
])('confines to its project a commit that %s', async (why, textAt) => {
  const session = await cast.play(client);
  const text = textAt((await session.events()).length + 1);
  const { seq } = await world.stack.runtime.bus.jetStream.publish(projectSubject(session.projectId), text);

  const detail = `Commit ${seq} of the log (${projectSubject(session.projectId)}) ${why}`;
  expect((await session.say('Hello').expect(500)).body.detail).toContain(detail);
  expect((await client.get(session.project).expect(500)).body.detail).toContain(detail);
  await expectOthersUnharmed();
  await untilLogged(`goes on without the latest commits of ${projectSubject(session.projectId)}`);
  expect(logged.join()).not.toContain('my secret idea');
});

it('leaves out of a projection only the project whose rows Postgres refuses, and loses none of its events', async () => {
  const session = await cast.play(client);
  await session.talk(idea);
  await client.get('/api/projects').expect(200);
  const events = await session.events();
  const rule = events.find(({ type }) => type === 'artifact.business_rule');
  const tooLarge = { ...rule, id: randomUUID(), payload: { ...rule.payload, version: 2 ** 40 } };
  const subject = projectSubject(session.projectId);
  await world.stack.runtime.bus.jetStream.publish(subject, commitOf(events.length + 1, tooLarge));

  await expectOthersUnharmed();
  expect(await untilLogged(`without the latest commits of ${subject}`)).toContain('out of range');
  await session.talk('Still there?');
  await client.get('/api/projects').expect(200);
  const after = await session.events();
  expect(after.map(({ seq }) => seq)).toEqual(range(1, after.length));
});

describe('a reader that does not read', () => {
  it('holds up nobody, and gets every event once when it goes on', async () => {
    const session = await cast.play(client);
    const [created, ...rest] = await session.events();
    const [slow, quick] = range(1, 2).map(() => readStream(`${client.url}${session.project}/stream`));
    const response = (await slow.opened).pause();
    // More than the sockets on the way can hold.
    const large = { ...created, type: 'project.updated', payload: { filler: 'x'.repeat(1_000_000) } };
    for (const seq of range(rest.length + 2, 14))
      await world.stack.runtime.bus.jetStream.publish(
        projectSubject(session.projectId),
        commitOf(seq, large),
      );
    await session.talk('Hello');
    const all = range(1, (await session.events()).length);
    await eventually(() => quick.ids().length >= all.length);
    expect(slow.ids().length).toBeLessThan(all.length);

    response.resume();
    await eventually(() => slow.ids().length >= all.length);
    expect([slow.ids(), quick.ids()]).toEqual([all, all]);
    for (const stream of [slow, quick]) stream.close();
  });

  it('costs little memory, and in the end is told why its stream ends', async () => {
    let mostBuffered = 0;
    const server = createServer((_, response) => {
      async function* endless() {
        for (let seq = 1; ; seq++) {
          mostBuffered = Math.max(mostBuffered, response.writableLength);
          yield await Promise.resolve({
            seq,
            type: 'filler',
            projectId: 'stalled',
            payload: 'x'.repeat(50_000),
          } as any);
        }
      }
      new EventStream(response, 0, endless, undefined, 1_500).catchUp();
    }).listen(0, '127.0.0.1');
    await once(server, 'listening');
    const stream = readStream(`http://127.0.0.1:${(server.address() as any).port}`);
    const response = (await stream.opened).pause();
    await untilLogged('A stream of project stalled was ended');
    await once(response.resume(), 'end');
    server.close();

    expect(mostBuffered).toBeLessThan(200_000);
    expect(stream.ids()).toEqual(range(1, stream.messages.length - 1));
    expect(stream.messages.at(-1).data).toEqual({
      code: 'reader_too_slow',
      detail: expect.stringContaining('Last-Event-ID'),
    });
  });
});

it('refuses writes while the disk is full, goes on reading, and recovers by itself once there is room', async () => {
  const paidFor = held({ text: 'word '.repeat(5_000), calls: [rules] });
  const working = await cast.play(client, { criativo: [paidFor.line] });
  const waiting = await cast.play(client);
  await working.say(idea).expect(202);
  await eventually(() => paidFor.request);

  await disk.fill();
  paidFor.release();
  const say = () => waiting.say('word '.repeat(5_000)).set('Idempotency-Key', 'once');
  expect((await say().expect(503)).body).toMatchObject({
    code: 'log_unavailable',
    detail: expect.stringContaining('no space left on device'),
  });
  expect([await waiting.events('chat.message'), await outcomes(working)]).toEqual([[], []]);
  await client.get('/api/projects');

  await disk.makeRoom();
  await say().expect(202);
  await Promise.all([working.idle(), waiting.idle()]);
  expect([await outcomes(working), await outcomes(waiting)]).toEqual([['done'], ['done']]);
  expect(working.calls('criativo')).toHaveLength(2);
  await expectOthersUnharmed();

  const before = [await working.events(), await waiting.events()];
  await world.restart();
  expect([await working.events(), await waiting.events()]).toEqual(before);
});

it('opens the embedded database again after a full disk has made it hang', async () => {
  const own = await smallDisk(join(world.folder, 'second disk'), 90);
  const database = await embeddedDatabase(join(own.path, 'projections'), 3_000);
  const schema = new Schema(database, 'test');
  const { log } = world.stack.runtime;
  await schema.prepare(log, false);

  await own.fill();
  // The next write needs a new file for the write-ahead log.
  const write = () => schema.rows.query('UPDATE mutirao_test.position SET "stateVersion" = "stateVersion"');
  await eventually(async () => {
    const switched = schema.rows.query('SELECT pg_switch_wal()').catch((error) => {
      if (error.code !== '53100') throw error;
    });
    return switched.then(write).then(
      () => false,
      ({ message }: Error) => message.includes('stopped answering. Its disk may be full'),
    );
  });

  await own.makeRoom();
  await schema.prepare(log, false);
  await write();
  await schema.close();
  await database.close();
  own.unmount();
});
