// How turns scale with replicas, and how soon a killed one's turn resumes. It prints figures, and asserts no times.
import { EventEmitter, once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Script } from '#scripted-model';
import { deploy, type Deployment } from '../cluster/deployment.js';
import { Cast, held } from '../support/cast.js';
import { eventually } from '../support/client.js';
import { range, readStream } from '../support/sse.js';
import { report, spread, timed } from './figures.js';

const [bound, modelMs, conversations, rounds] = [8, 2_000, 48, 7];

let script: Script;
let deployment: Deployment;

beforeEach(async () => {
  const env = { MUTIRAO_MODEL_CALLS: `${bound}` };
  deployment = await deploy({ script: (request) => script(request), natsNodes: 3, env });
  await Promise.all([deployment.add('gateway'), deployment.add('criativo')]);
});
afterEach(() => deployment.remove());

test('turns by replicas', async () => {
  const client = deployment.client();
  const news = new EventEmitter();
  let [turns, inFlight, mostInFlight] = [0, 0, 0];
  script = async () => {
    mostInFlight = Math.max(mostInFlight, ++inFlight);
    await sleep(modelMs);
    inFlight--;
    return { text: 'Noted.' };
  };

  // Each conversation speaks again as soon as it is answered, so there is always more work than room.
  let isTalking = true;
  const streams = await Promise.all(
    range(1, conversations).map(async () => {
      const session = await client.newSession({ budgetUsd: 1_000 });
      await session.say('Go on').expect(202);
      return readStream(`${client.url}${session.project}/stream`, {}, async ({ type, payload }) => {
        if (type !== 'turn.ended' || !isTalking) return;
        if (payload.outcome === 'done') news.emit(`turn ${++turns}`);
        await session.say('Go on');
      });
    }),
  );
  // Calls end in waves, so whole waves are timed: a window of fixed length would cut one.
  const measure = async (name: string, replicas: number) => {
    const waves = (count: number) => once(news, `turn ${turns + count * bound * replicas}`);
    await waves(2);
    mostInFlight = 0;
    const rate = (rounds * bound * replicas * 1000) / (await timed(() => waves(rounds)));
    report(name, `${rate.toFixed(1)} turns a second, with at most ${mostInFlight} calls in flight`);
    return rate;
  };

  const one = await measure('one replica', 1);
  await Promise.all([deployment.add('criativo'), deployment.add('criativo')]);
  report('three to one', ((await measure('three replicas', 3)) / one).toFixed(2));
  isTalking = false;
  await sleep(500);
  for (const stream of streams) stream.close();
}, 300_000);

test("a killed replica's turn", async () => {
  const cast = new Cast();
  script = cast.script;
  await deployment.add('criativo');
  const times = [];
  for (const round of range(0, 4)) {
    const [lost, resumed] = [held(), held()];
    const session = await cast.play(deployment.client(), { criativo: [lost.line, resumed.line] });
    await session.say('Hello').expect(202);
    await eventually(() => lost.request);
    // The wait runs from the ticket's last renewal, so the kills are spread over the time between two.
    await sleep(round * 300);
    const replicas = deployment.replicasOf('criativo');
    const busy = (await replicas[0].metrics()).includes('in_flight 1') ? replicas[0] : replicas[1];
    times.push(await timed(() => Promise.all([busy.signal('SIGKILL'), eventually(() => resumed.request)])));
    resumed.release();
    await Promise.all([session.idle(), busy.start()]);
  }
  report('from the kill to the model call on another replica', spread(times));
}, 300_000);
