import Anthropic from '@anthropic-ai/sdk';
import { startScriptedModel, type ScriptedModel, type ScriptedModelOptions } from '#scripted-model';

const started: ScriptedModel[] = [];
afterEach(() => Promise.all(started.splice(0).map((model) => model.close())));

async function start(options: Partial<ScriptedModelOptions> = {}) {
  const model = await startScriptedModel({ script: () => ({ text: 'ok' }), record: true, ...options });
  started.push(model);
  return { model, client: new Anthropic({ baseURL: model.url, apiKey: model.apiKey, maxRetries: 0 }) };
}

const user = (content: any) => ({ role: 'user' as const, content });
const assistant = (content: any) => ({ role: 'assistant' as const, content });
const text = (text: string, ttl?: string) => ({
  type: 'text',
  text,
  cache_control: ttl && { type: 'ephemeral', ttl },
});
const call = (id: string) => ({ type: 'tool_use', id, name: 'read', input: {} });
const result = (id: string) => ({ type: 'tool_result', tool_use_id: id, content: 'done' });
const tool = (name: string, input_schema: object = { type: 'object' }) => ({ name, input_schema });
const ask = (changes: object = {}): any => ({
  model: 'scripted',
  max_tokens: 100,
  messages: [user('Hi')],
  ...changes,
});
const afterCalls = (ids: string[], ...rest: object[]) => ({
  messages: [user('Hi'), assistant(ids.map(call)), ...rest],
});
const marked = (...ttls: string[]) => ({ messages: [user(ttls.map((ttl) => text('Hi', ttl)))] });

it.each<[string, object, RegExp]>([
  ['temperature', { temperature: 0 }, /^temperature/],
  ['top_p', { top_p: 0.9 }, /^top_p/],
  ['no max_tokens', { max_tokens: undefined }, /^max_tokens/],
  ['a prefill', { messages: [user('Hi'), assistant('Well,')] }, /prefill/],
  ['no messages', { messages: [] }, /at least one message/],
  ['an empty string', { messages: [user('')] }, /non-empty content/],
  [
    'an empty earlier reply',
    { messages: [user('Hi'), assistant([]), user('Hi')] },
    /^messages\.1.*non-empty/,
  ],
  ['a blank text block', { messages: [user([text('Hi'), text(' \n')])] }, /content\.1.*non-whitespace/],
  ['a blank system block', { system: [text('')] }, /^system\.0/],
  ['a lone surrogate', { messages: [user('🌱'.slice(0, 1))] }, /surrogate/],
  ['a call with no result', afterCalls(['a', 'b'], user([result('a')])), /without `tool_result`.*: b$/],
  ['text before a result', afterCalls(['a'], user([text('Hi'), result('a')])), /without `tool_result`/],
  ['a result a message late', afterCalls(['a'], user('Hi'), user([result('a')])), /without `tool_result`/],
  ['an orphan result', { messages: [user([text('Hi'), result('a')])] }, /unexpected `tool_use_id`/],
  ['two results for a call', afterCalls(['a'], user([result('a'), result('a')])), /single result/],
  [
    'a reused id',
    afterCalls(['a'], user([result('a')]), assistant([call('a')]), user([result('a')])),
    /unique/,
  ],
  ['an empty error', afterCalls(['a'], user([{ ...result('a'), content: '', is_error: true }])), /is_error/],
  ['a bad tool name', { tools: [tool('write story')] }, /^tools\.0\.name/],
  ['two tools of one name', { tools: [tool('read'), tool('read')] }, /unique/],
  ['a schema that is no object', { tools: [tool('read', { type: 'array' })] }, /input_schema\.type/],
  ['a union for a schema', { tools: [tool('read', { type: 'object', anyOf: [] })] }, /top level/],
  ['five breakpoints', marked('5m', '5m', '5m', '5m', '5m'), /Found 5/],
  [
    'four breakpoints and a top-level one',
    { system: Array(4).fill(text('Be brief', '5m')), cache_control: { type: 'ephemeral' } },
    /Found 5/,
  ],
  ['a longer lifetime after a shorter', marked('5m', '1h'), /must not come after/],
  [
    'the same, at the top level',
    { system: [text('Be brief', '5m')], cache_control: { type: 'ephemeral', ttl: '1h' } },
    /must not come after/,
  ],
  [
    'a prompt past the context',
    { messages: [user('x'.repeat(4_000))] },
    /^prompt is too long: 1007 tokens > 1000 maximum$/,
  ],
])('refuses %s', async (_, changes, reason) => {
  const { client, model } = await start({ contextTokens: 1_000 });
  const message = expect.stringMatching(reason);
  await expect(client.messages.create(ask(changes))).rejects.toMatchObject({
    status: 400,
    error: { type: 'error', error: { type: 'invalid_request_error', message } },
  });
  expect(model.exchanges).toMatchObject([{ rejected: message }]);
});

it.each<[string, object]>([
  ['an emoji, and text that spells an escape', { messages: [user('🌱 \\ud83c')] }],
  ['results in any order, then text', afterCalls(['a', 'b'], user([result('b'), result('a'), text('Hi')]))],
  [
    'a top-level marker that repeats the fourth',
    { ...marked('1h', '1h', '5m', '5m'), cache_control: { type: 'ephemeral' } },
  ],
  [
    'an image of many bytes',
    {
      messages: [
        user([{ type: 'image', source: { type: 'base64', media_type: 'image/png', data: 'A'.repeat(1e6) } }]),
      ],
    },
  ],
])('accepts %s', async (_, changes) => {
  const { client } = await start();
  await expect(client.messages.create(ask(changes))).resolves.toMatchObject({ stop_reason: 'end_turn' });
});

it('refuses a wrong key', async () => {
  const { client } = await start();
  await expect(client.withOptions({ apiKey: 'wrong' }).messages.create(ask())).rejects.toThrow(
    Anthropic.AuthenticationError,
  );
});

it('refuses a body over 32 MB', async () => {
  const { client, model } = await start();
  await expect(client.messages.create(ask({ system: 'x'.repeat(32 * 1024 * 1024) }))).rejects.toMatchObject({
    status: 413,
    error: { error: { type: 'request_too_large' } },
  });
  expect(model.exchanges[0].rejected).toMatch(/32 MB/);
});

describe('a thinking block', () => {
  const script = () => ({ thinking: 'Read first.', calls: [{ name: 'read', input: {} }] });

  async function secondRequest() {
    const { client } = await start({ script });
    const first = ask({ system: 'Be brief', tools: [tool('read')] });
    const { content } = await client.messages.stream(first).finalMessage();
    const { id } = content[1] as Anthropic.ToolUseBlock;
    return { client, id, next: { ...first, messages: [user('Hi'), assistant(content), user([result(id)])] } };
  }

  it('is accepted by another server, which gives out new call ids', async () => {
    const { next, id } = await secondRequest();
    const { client } = await start({ script });
    const { content } = await client.messages.create(next);
    expect(content[1]).toMatchObject({ id: expect.not.stringContaining(id) });
  });

  it('is not bound to cache markers', async () => {
    const { client, next } = await secondRequest();
    next.system = [text('Be brief', '1h')];
    next.messages[0] = user([text('Hi', '5m')]);
    await expect(client.messages.create(next)).resolves.toBeDefined();
  });

  it.each<[string, (request: any) => unknown]>([
    ['its text', (request) => (request.messages[1].content[0].thinking += '!')],
    ['an earlier message', (request) => (request.messages[0] = user('Hello'))],
    ['the system prompt', (request) => (request.system = 'Be long')],
    ['the tools', (request) => request.tools.push(tool('write'))],
  ])('is refused once %s changed', async (_, change) => {
    const { client, next } = await secondRequest();
    change(next);
    await expect(client.messages.create(next)).rejects.toThrow(
      /messages\.1\.content\.0: Invalid `signature`/,
    );
  });
});
