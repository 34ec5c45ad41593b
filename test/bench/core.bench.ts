// Turns and routes, over HTTP and SSE. It prints figures, and asserts no times.
import { randomBytes, randomUUID } from 'node:crypto';
import { Agent, request } from 'node:http';
import type { Script } from '#scripted-model';
import { Cast, toBrief } from '../support/cast.js';
import { ownerToken, type SessionClient } from '../support/client.js';
import { call, map, module, offer, plan, rule, story, task } from '../support/small-product.js';
import { range, readStream } from '../support/sse.js';
import { report, spread, timed } from './figures.js';
import { useServer } from '../support/own-process.js';

const words = (length: number) =>
  randomBytes(length)
    .toString('base64')
    .replace(/[A-H+/]/g, ' ')
    .slice(0, length - 1) + '.';

const turnScript: Script = ({ lastResults, lastText }) => ({
  text: words(800),
  deltas: 40,
  calls:
    lastText === '' && lastResults.length > 0
      ? []
      : [call('record_rules', { rules: [{ title: randomUUID(), description: words(200) }] })],
});
const cast = new Cast();
let script = turnScript;
const server = useServer({ script: (request) => script(request), contextTokens: 1_000_000 });
const agent = new Agent({ keepAlive: true });

/** Returns a function that sends a message and waits for the end of its turn on the stream. */
async function conversation() {
  const session = await server.client.newSession({ budgetUsd: 1_000 });
  let ended: (outcome: string) => void;
  const stream = readStream(
    `${server.client.url}${session.project}/stream`,
    {},
    ({ type, payload }) => type === 'turn.ended' && ended(payload.outcome),
  );
  await stream.opened;
  const turn = async () => {
    const outcome = new Promise((resolve) => (ended = resolve));
    const options = { method: 'POST', agent, headers: { Authorization: `Bearer ${ownerToken}` } };
    request(`${server.client.url}${session.path}/agents/criativo/messages`, options, (reply) =>
      reply.resume(),
    ).end(JSON.stringify({ text: words(300) }));
    expect(await outcome).toBe('done');
  };
  return { turn, close: stream.close };
}

test('turns', async () => {
  const rates = [];
  for (const round of range(0, 5)) {
    const talks = await Promise.all(range(1, 32).map(conversation));
    const ms = await timed(async () => {
      await Promise.all(
        talks.map(async ({ turn }) => {
          for (let count = 0; count < 10; count++) await turn();
        }),
      );
      // The list waits for the gateway's projection.
      await server.client.get('/api/projects').expect(200);
    });
    for (const { close } of talks) close();
    if (round > 0) rates.push(Math.round(320_000 / ms));
  }
  report('32 conversations of 10 turns, turns a second', rates.sort((one, other) => one - other).join(', '));

  const { turn, close } = await conversation();
  const times = [];
  for (let count = 0; count < 105; count++) times.push(await timed(turn));
  close();
  agent.destroy();
  report('turns 1 to 10 of one conversation', spread(times.slice(0, 10)));
  report('turns 96 to 105', spread(times.slice(95)));
}, 600_000);

/** Takes a project of this many rules, and twice as many stories and tasks, to a pending plan. */
async function projectOf(size: number): Promise<SessionClient> {
  const batches = (count: number, make: (numbers: number[]) => any) =>
    range(0, Math.ceil(count / 500) - 1).map((batch) => ({
      calls: [make(range(batch * 500 + 1, Math.min((batch + 1) * 500, count)))],
    }));
  const stories = range(1, size * 2).map((number) => `ST-${number}`);
  const session = await cast.play(
    server.client,
    {
      criativo: batches(size, (numbers) =>
        call('record_rules', {
          rules: numbers.map((number) => rule(`Rule ${number}`, { description: words(200) })),
        }),
      ),
      po: [
        ...batches(size * 2, (numbers) =>
          call('write_backlog', {
            epics: [
              {
                title: `Epic ${numbers[0]}`,
                stories: numbers.map((number) => story(`story ${number}`, [`BR-${Math.ceil(number / 2)}`])),
              },
            ],
          }),
        ),
        { calls: [offer] },
      ],
      arquiteto: [{ calls: [call(map.name, { modules: [module('loans', { stories })] }), offer] }],
      'dev-lead': [
        { calls: [call(plan.name, { summary: 'All', tasks: stories.map((key) => task(key, [key])) })] },
      ],
    },
    { budgetUsd: 1_000 },
  );
  await toBrief(session);
  await session.accept('arquiteto');
  await session.accept('dev-lead');
  await session.pendingPlan();
  return session;
}

test.each([10, 1_000])(
  'a project of %d rules',
  async (size) => {
    script = cast.script;
    let session: SessionClient;
    report(
      `${size} rules: from the first message to a proposed plan`,
      `${Math.round(await timed(async () => (session = await projectOf(size))))} ms`,
    );

    const paths = [
      '',
      `/sessions/${session.id}`,
      '/artifacts',
      '/events',
      '/export?format=markdown',
      '/export?format=events',
    ];
    for (const path of paths) {
      const times = [];
      for (let count = 0; count < 10; count++)
        times.push(await timed(() => server.client.get(session.project + path).expect(200)));
      report(`${size} rules: GET P${path.replace(session.id, 'S')}`, spread(times));
    }
    const approval = await timed(async () => {
      await session.post(`actions/${(await session.pendingPlan()).id}/approve`).expect(200);
      while ((await session.view()).actions[0].status !== 'executed');
    });
    report(`${size} rules: from approval to the commit`, `${Math.round(approval)} ms`);
  },
  600_000,
);

test('a warm start', async () => {
  const times = [];
  for (let count = 0; count < 3; count++) {
    await server.process.kill('SIGTERM');
    times.push(await timed(server.start));
  }
  await server.client.get('/readyz').expect(200);
  report('a warm start, with all of the above on the log', spread(times));
});
