import Anthropic from '@anthropic-ai/sdk';
import {
  startScriptedModel,
  type Fault,
  type ScriptRequest,
  type ScriptedModel,
  type ScriptedModelOptions,
} from '#scripted-model';

const started: ScriptedModel[] = [];
afterEach(() => Promise.all(started.splice(0).map((model) => model.close())));

async function start(options: Partial<ScriptedModelOptions> = {}) {
  const model = await startScriptedModel({ script: () => ({ text: 'ok' }), record: true, ...options });
  started.push(model);
  return { model, client: new Anthropic({ baseURL: model.url, apiKey: model.apiKey, maxRetries: 0 }) };
}

const ask = { model: 'scripted', max_tokens: 1_000, messages: [{ role: 'user' as const, content: 'Olá' }] };
const story = { title: 'Book a slot', steps: ['open', 'choose', 'confirm', 'pay', 'leave'] };

describe.each([
  ['streamed', (client: Anthropic) => client.messages.stream(ask).finalMessage()],
  ['whole', (client: Anthropic) => client.messages.create(ask)],
])('a %s reply', (_, send) => {
  it('carries thinking, text and calls, in that order', async () => {
    const calls = [{ name: 'write_story', input: story }];
    const { client, model } = await start({ script: () => ({ thinking: 'Hm.', text: 'Done.', calls }) });
    const message = await send(client);
    expect(message.content).toMatchObject([
      { type: 'thinking', thinking: 'Hm.', signature: expect.stringMatching(/.+/) },
      { type: 'text', text: 'Done.' },
      { type: 'tool_use', name: 'write_story', input: story },
    ]);
    expect(message.stop_reason).toBe('tool_use');
    expect(model.exchanges).toEqual([{ request: expect.objectContaining(ask), usage: message.usage }]);
  });

  it('cuts only the last call at max_tokens, leaving input that looks valid', async () => {
    const call = { name: 'write_story', input: story };
    const { client } = await start({ script: () => ({ calls: [call, call], stopReason: 'max_tokens' }) });
    const [first, last] = (await send(client)).content as Anthropic.ToolUseBlock[];
    expect(first.input).toEqual(story);
    expect(last.input).toMatchObject({ title: story.title });
    expect(last.input).not.toEqual(story);
  });

  it.each<[Fault, number, string, string | null]>([
    ['overloaded', 529, 'overloaded_error', null],
    ['rate_limited', 429, 'rate_limit_error', '1'],
    ['spend_cap', 429, 'rate_limit_error', null],
    ['server_error', 500, 'api_error', null],
    ['invalid_request', 400, 'invalid_request_error', null],
  ])('turns the fault %s into a %i', async (fault, status, type, retryAfter) => {
    const { client, model } = await start({ script: () => ({ fault }) });
    const error = await send(client).catch((error) => error);
    expect(error).toMatchObject({ status, error: { type: 'error', error: { type } } });
    expect(error.headers.get('retry-after')).toBe(retryAfter);
    expect(model.exchanges[0].rejected).toBeUndefined();
  });

  it.each<Fault>(['error_event', 'reset', 'early_end'])('never completes after %s', async (fault) => {
    const { client, model } = await start({ script: () => ({ fault }) });
    await expect(send(client)).rejects.toThrow();
    expect(model.exchanges[0].aborted).toBeUndefined();
  });
});

it('streams the text in the pieces asked for, keeping characters whole', async () => {
  const { client } = await start({ script: () => ({ text: 'a🌱🌱b🌱c', deltas: 3, deltaDelayMs: 1 }) });
  const pieces: string[] = [];
  const stream = client.messages.stream(ask).on('text', (piece) => pieces.push(piece));
  expect((await stream.finalMessage()).stop_reason).toBe('end_turn');
  expect(pieces).toEqual(['a🌱', '🌱b', '🌱c']);
});

it('shows the script the tools, the last text and the last results by name', async () => {
  let seen: ScriptRequest | undefined;
  const { client } = await start({ script: (request) => ((seen = request), {}) });
  await client.messages.create({
    ...ask,
    tools: ['read', 'write'].map((name) => ({ name, input_schema: { type: 'object' } })),
    messages: [
      ...ask.messages,
      {
        role: 'assistant',
        content: ['read', 'write'].map((name) => ({ type: 'tool_use', id: `t_${name}`, name, input: {} })),
      },
      {
        role: 'user',
        content: [
          { type: 'tool_result', tool_use_id: 't_write', content: 'No such key', is_error: true },
          { type: 'tool_result', tool_use_id: 't_read', content: [{ type: 'text', text: 'A rule' }] },
          { type: 'text', text: 'One' },
          { type: 'text', text: 'Two' },
        ],
      },
    ],
  });
  expect(seen).toMatchObject({
    toolNames: ['read', 'write'],
    lastText: 'One\nTwo',
    lastResults: [
      { name: 'write', text: 'No such key', isError: true },
      { name: 'read', text: 'A rule', isError: false },
    ],
  });
});

it('answers 500 with the message of a script that throws', async () => {
  const { client } = await start({ script: () => Promise.reject(new Error('No line for this turn')) });
  await expect(client.messages.create(ask)).rejects.toMatchObject({
    status: 500,
    error: { error: { message: 'No line for this turn' } },
  });
});

it('records nothing unless asked to', async () => {
  const { client, model } = await start({ record: false });
  await client.messages.create(ask);
  expect(model.exchanges).toEqual([]);
});

describe('in mid-stream', () => {
  async function readUntil(fault: Fault, onText: (model: ScriptedModel) => unknown = () => {}) {
    const { client, model } = await start({ script: () => ({ text: 'abcd', deltas: 2, fault }) });
    let text = '';
    try {
      for await (const event of await client.messages.create({ ...ask, stream: true })) {
        if (event.type === 'message_stop') text += '<stop>';
        if (event.type !== 'content_block_delta' || event.delta.type !== 'text_delta') continue;
        text += event.delta.text;
        await onText(model);
      }
      return { text };
    } catch (error) {
      return { text, error };
    }
  }

  it('an error event follows some content', async () => {
    expect(await readUntil('error_event')).toMatchObject({
      text: 'ab',
      error: { error: { error: { type: 'overloaded_error' } } },
    });
  });

  it('an early end is silent', async () => {
    expect(await readUntil('early_end')).toEqual({ text: 'ab' });
  });

  it('a stall lasts until the server closes', async () => {
    expect(await readUntil('stall', (model) => model.close())).toEqual({
      text: 'ab',
      error: expect.anything(),
    });
  });

  it('a client that hangs up is noted, and the script is told', async () => {
    let told: Promise<unknown> | undefined;
    const { client, model } = await start({
      script: ({ signal }) => {
        told = new Promise((resolve) => signal.addEventListener('abort', resolve));
        return { fault: 'stall' };
      },
    });
    const stream = client.messages.stream(ask).on('text', () => stream.abort());
    await expect(stream.done()).rejects.toThrow(Anthropic.APIUserAbortError);
    await told;
    expect(model.exchanges[0].aborted).toBe(true);
  });
});
