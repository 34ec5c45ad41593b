import Anthropic from '@anthropic-ai/sdk';
import { startScriptedModel, type ScriptedModel } from '#scripted-model';

let model: ScriptedModel;
let minutes: number;

beforeEach(async () => {
  minutes = 0;
  model = await startScriptedModel({ script: () => ({ text: 'ok' }), now: () => minutes * 60_000 });
});
afterEach(() => model.close());

const JSON_AROUND_TEXT = JSON.stringify({ type: 'text', text: '' }).length;
const block = (tokens: number, ttl?: string) => ({
  type: 'text',
  text: 'x'.repeat(tokens * 4 - JSON_AROUND_TEXT),
  cache_control: ttl && { type: 'ephemeral', ttl },
});
const automatic = { cache_control: { type: 'ephemeral' } };

async function bill(content: any[], rest: object = {}) {
  const client = new Anthropic({ baseURL: model.url, apiKey: model.apiKey, maxRetries: 0 });
  const { usage } = await client.messages
    .stream({ model: 'scripted', max_tokens: 100, messages: [{ role: 'user', content }], ...rest })
    .finalMessage();
  const { ephemeral_5m_input_tokens: short, ephemeral_1h_input_tokens: long } = usage.cache_creation!;
  expect(usage.cache_creation_input_tokens).toBe(short + long);
  return { read: usage.cache_read_input_tokens, short, long, plain: usage.input_tokens };
}

it('caches nothing without a breakpoint', async () => {
  await bill([block(2_000)]);
  expect(await bill([block(2_000)])).toEqual({ read: 0, short: 0, long: 0, plain: 2_000 });
});

it('writes up to the breakpoint, then reads it', async () => {
  expect(await bill([block(2_000, '5m'), block(10)])).toEqual({ read: 0, short: 2_000, long: 0, plain: 10 });
  expect(await bill([block(2_000, '5m'), block(20)])).toEqual({ read: 2_000, short: 0, long: 0, plain: 20 });
});

it('follows a growing prompt with the top-level marker', async () => {
  await bill([block(2_000)], automatic);
  expect(await bill([block(2_000), block(50)], automatic)).toEqual({
    read: 2_000,
    short: 50,
    long: 0,
    plain: 0,
  });
});

it('reads only where an earlier request had a breakpoint', async () => {
  await bill([block(2_000), block(10)], automatic);
  expect(await bill([block(2_000), block(20)], automatic)).toMatchObject({ read: 0 });
});

it.each([
  [1_023, 0],
  [1_024, 1_024],
])('of a prefix of %i tokens, writes %i', async (tokens, short) => {
  expect(await bill([block(tokens)], automatic)).toMatchObject({ short });
});

it.each([
  [19, 2_000],
  [20, 0],
])('after %i more blocks, reads %i', async (added, read) => {
  await bill([block(2_000)], automatic);
  expect(await bill([block(2_000), ...Array(added).fill(block(10))], automatic)).toMatchObject({ read });
});

it.each([
  ['5m', 5],
  ['1h', 60],
])('keeps a %s entry for that long after each read', async (ttl, lifetime) => {
  const reads = [];
  for (const pause of [0, lifetime - 1, lifetime - 1, lifetime]) {
    minutes += pause;
    reads.push((await bill([block(2_000, ttl)])).read);
  }
  expect(reads).toEqual([0, 2_000, 2_000, 0]);
});

it('splits a write by lifetime, and falls back on the longer one', async () => {
  const request = { system: [block(2_000, '1h')], ...automatic };
  expect(await bill([block(300)], request)).toEqual({ read: 0, short: 300, long: 2_000, plain: 0 });
  minutes += 10;
  expect(await bill([block(300)], request)).toEqual({ read: 2_000, short: 300, long: 0, plain: 0 });
});

const withSchema = (properties: object) => ({
  tools: [{ name: 'read', input_schema: { type: 'object', properties } }],
});

it.each([
  ['model', { model: 'other' }],
  ['system prompt', { system: 'Be brief' }],
  ['order of keys', withSchema({ b: {}, a: {} })],
])('misses with another %s', async (_, change) => {
  const request = { ...withSchema({ a: {}, b: {} }), ...automatic };
  await bill([block(2_000)], request);
  expect(await bill([block(2_000)], { ...request, ...change })).toMatchObject({ read: 0 });
});
