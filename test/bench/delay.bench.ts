// What Mutirão adds to the wait, under a steady load and a model at a real pace. It asserts no times.
import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { range } from '../support/sse.js';
import { report, spread } from './figures.js';
import { closeConnections, startModel, startMutirao } from './support/contenders.js';
import { nowMs, words } from './support/words.js';

const [conversations, messagesPerSecond, seconds, warmUpSeconds] = [100, 10, 60, 10];
/** 20 characters at a time: about 75 tokens a second. */
const [deltaCharacters, deltaDelayMs] = [20, 65];

test('100 conversations, with 10 messages a second at random', async () => {
  const model = await startModel(deltaDelayMs);
  const server = await startMutirao(model);
  const [sent, received] = [new Map<string, number>(), new Map<string, number>()];
  let measuresFrom = Infinity;
  const onLine = (line: string) => {
    const at = nowMs();
    if (at < measuresFrom || !line.startsWith('data: {"type":"agent.delta"')) return;
    const { text } = JSON.parse(line.slice('data: '.length)).payload;
    for (let from = 0; from < text.length; from += deltaCharacters)
      received.set(text.slice(from, from + deltaCharacters), at);
  };
  const idle = await Promise.all(range(1, conversations).map(() => server.conversation(onLine)));

  const turns = [];
  measuresFrom = nowMs() + warmUpSeconds * 1000;
  for (
    let due = nowMs();
    due < measuresFrom + seconds * 1000;
    due -= (Math.log(1 - Math.random()) * 1000) / messagesPerSecond
  ) {
    await sleep(Math.max(due - nowMs(), 0));
    const [talk] = idle.splice(Math.floor(Math.random() * idle.length), 1);
    const text = words(300);
    if (due >= measuresFrom) sent.set(text, nowMs());
    turns.push(talk.turn(text).then(() => idle.push(talk)));
  }
  await Promise.all(turns);

  model.child.send('times');
  const [times] = await once(model.child, 'message');
  const toRequest = [...sent].map(([text, at]) => times.requests[text] - at);
  const toClient = [...received].map(([text, at]) => at - times.deltas[text]);
  expect([...toRequest, ...toClient].filter(Number.isNaN)).toEqual([]);
  report('from a message to its model request', spread(toRequest));
  report("from a model's delta to the client", spread(toClient));

  for (const { close } of idle) close();
  closeConnections();
  await server.stop();
  await model.stop();
}, 600_000);
