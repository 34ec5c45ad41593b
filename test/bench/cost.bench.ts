// What a conversation costs by the scripted model's cache accounting, for each lifetime of the cache.
import Anthropic from '@anthropic-ai/sdk';
import { calcPrice } from '@pydantic/genai-prices';
import { startScriptedModel } from '#scripted-model';
import { useStack } from '../support/one-process.js';
import { range } from '../support/sse.js';
import { report } from './figures.js';
import { turnScript, words } from './support/words.js';

const world = useStack({ script: turnScript });

/** Sends the recorded requests again, with other cache marks and on a clock that jumps before each turn. */
async function dollars(ttl: string, pauseMinutes: number): Promise<number> {
  let now = 0;
  const model = await startScriptedModel({ script: turnScript, now: () => now });
  const sdk = new Anthropic({ apiKey: model.apiKey, baseURL: model.url });
  const remark = (name: string, value) =>
    name !== 'cache_control' ? value : ttl === 'none' ? undefined : { ...value, ttl };
  let total = 0;
  for (const [index, { request }] of world.model.exchanges.entries()) {
    if (index % 2 === 0) now += pauseMinutes * 60_000;
    const { usage } = await sdk.messages.stream(JSON.parse(JSON.stringify(request, remark))).finalMessage();
    const tokens = {
      input_tokens: usage.input_tokens + usage.cache_read_input_tokens + usage.cache_creation_input_tokens,
      cache_read_tokens: usage.cache_read_input_tokens,
      cache_write_tokens: usage.cache_creation_input_tokens,
      cache_write_1h_tokens: usage.cache_creation.ephemeral_1h_input_tokens,
      output_tokens: usage.output_tokens,
    };
    total += calcPrice(tokens, request.model, { providerId: 'anthropic' }).total_price;
  }
  await model.close();
  return total;
}

test('a conversation of 20 turns', async () => {
  const session = await world.client.newSession();
  for (const text of range(1, 20).map(() => words(300))) await session.talk(text);
  expect(world.model.exchanges).toHaveLength(40);

  const { spentMicros } = (await world.client.get(session.project)).body;
  expect(await dollars('1h', 0)).toBeCloseTo(spentMicros / 1e6, 2);
  for (const ttl of ['none', '5m', '1h']) {
    for (const pause of [0, 6])
      report(`cache ${ttl}, pauses of ${pause} minutes`, `$${(await dollars(ttl, pause)).toFixed(3)}`);
  }
});
