import type { Fault, Reply } from '#scripted-model';
import { Cast, toBrief } from '../support/cast.js';
import { useStack } from '../support/one-process.js';
import { call, idea, prototype, rule, rules } from '../support/small-product.js';
import { range } from '../support/sse.js';

const cast = new Cast();
const world = useStack({
  script: cast.script,
  contextTokens: 40_000,
  env: { MUTIRAO_MODEL_IDLE_SECONDS: '2' },
});

const times = (count: number, reply: Reply) => Array<Reply>(count).fill(reply);
const record = (...titles: string[]) => call('record_rules', { rules: titles.map((title) => rule(title)) });
const inputOf = ({ usage }: any) =>
  usage.input_tokens + usage.cache_read_input_tokens + usage.cache_creation_input_tokens;

/** Plays one turn of Criativo on these replies. */
async function turnOn(...replies: Reply[]) {
  const session = await cast.play(world.client, { criativo: replies });
  await session.talk(idea);
  const payloads = async (type: string) => (await session.events(type)).map(({ payload }) => payload);
  return Object.assign(session, {
    payloads,
    titles: async () => (await payloads('artifact.business_rule')).map(({ title }) => title),
    outcomes: async () => (await payloads('turn.ended')).map(({ outcome }) => outcome),
    /** The scripted model refuses a malformed transcript as the real one does, so this is the test of not being spoiled. */
    async expectNextTurnWorks() {
      session.lines.criativo = [{ calls: [record('Afterwards')] }];
      await session.talk('And another thing');
      expect((await payloads('turn.ended')).at(-1).outcome).toBe('done');
      expect((await payloads('artifact.business_rule')).at(-1).title).toBe('Afterwards');
    },
  });
}

it('runs no call of a response that max_tokens cut, and tells the model to split it', async () => {
  const cut = {
    text: 'Recording.',
    calls: [record('Whole'), record('One', 'Two', 'Three', 'Four')],
    stopReason: 'max_tokens' as const,
  };
  const session = await turnOn(cut, { calls: [record('Smaller')] });
  expect(session.requests[1].lastText).toContain('smaller parts');
  expect([await session.titles(), await session.outcomes()]).toEqual([['Smaller'], ['done']]);
  await session.expectNextTurnWorks();
});

it.each(['schema_enforcement_failed', 'pause_turn'] as const)(
  'runs no call of a response that stopped with %s',
  async (stopReason) => {
    const session = await turnOn({ calls: [rules], stopReason });
    expect([await session.titles(), await session.outcomes()]).toEqual([[], ['done']]);
    await session.expectNextTurnWorks();
  },
);

it('decodes an array that was sent as a string, and takes null for a field left out', async () => {
  const session = await turnOn({
    calls: [call('record_rules', { rules: JSON.stringify([rule('[1]', { key: null })]) })],
  });
  expect(await session.titles()).toEqual(['[1]']);
  await session.expectNextTurnWorks();
});

it('answers an unknown tool with the valid names, and runs the calls beside it', async () => {
  const session = await turnOn({ calls: [call('accept_handoff', {}), record('Kept')] });
  expect(session.requests[1].lastResults[0]).toMatchObject({
    isError: true,
    text: expect.stringContaining('record_rules, ask_questions'),
  });
  expect(await session.titles()).toEqual(['Kept']);
  await session.expectNextTurnWorks();
});

it('makes one prototype of two in one response', async () => {
  const session = await cast.play(world.client, { 'ux-designer': [{ calls: [prototype, prototype] }] });
  await toBrief(session);
  await session.accept('ux-designer');
  await session.idle();
  expect(await session.events('artifact.prototipo_navegavel')).toHaveLength(1);
  expect((await session.view()).handoffs.filter(({ fromAgent }) => fromAgent === 'ux-designer')).toHaveLength(
    2,
  );

  await session.talk('Thanks', 'ux-designer');
  expect(session.requests.at(-1).lastResults.map(({ isError }) => isError)).toEqual([false, true]);
  expect((await session.agent('ux-designer')).status).toBe('idle');
});

it('stops the same refused call at the cap, keeping what was saved before', async () => {
  const session = await turnOn(
    { calls: [record('Kept')] },
    ...times(30, { calls: [record('Kept', 'Never')] }),
  );
  expect(session.requests).toHaveLength(12);
  expect(await session.payloads('agent.error')).toMatchObject([
    { origin: 'policy', reason: 'iteration_cap' },
  ]);
  expect([await session.titles(), await session.outcomes()]).toEqual([['Kept'], ['failed']]);
  await session.expectNextTurnWorks();
});

describe('an empty reply', () => {
  it('is asked for again', async () => {
    const session = await turnOn({ text: ' \n' }, { text: 'Here I am.' });
    expect(await session.payloads('agent.response')).toMatchObject([{ text: 'Here I am.' }]);
    await session.expectNextTurnWorks();
  });

  it('fails aloud the second time', async () => {
    const session = await turnOn({}, { thinking: 'Hmm.' });
    expect(await session.payloads('agent.error')).toMatchObject([{ origin: 'model', reason: 'empty_reply' }]);
    await session.expectNextTurnWorks();
  });

  it("ends the turn after a tool's result", async () => {
    const session = await turnOn({ calls: [rules] }, {});
    expect([await session.outcomes(), session.requests.length]).toEqual([['done'], 2]);
    await session.expectNextTurnWorks();
  });
});

describe('a refusal', () => {
  const refusal: Reply = { text: 'I would rather', calls: [record('Never')], stopReason: 'refusal' };

  it.each([
    ['at once', []],
    ['after a step', [{ calls: [record('Kept')] }]],
  ])('%s runs no call, and keeps the refused message out of the next turn', async (_, before) => {
    const session = await turnOn(...before, refusal);
    expect(await session.payloads('agent.error')).toMatchObject([{ origin: 'model', reason: 'refusal' }]);
    expect(await session.titles()).toEqual(before.map(() => 'Kept'));
    await session.expectNextTurnWorks();
    expect(JSON.stringify(session.requests.at(-1).body.messages)).not.toContain(idea);
  });

  it('is retried with its message', async () => {
    const session = await turnOn(refusal);
    await session.post('agents/criativo/retry').expect(202);
    await session.idle();
    expect(session.requests[1].lastText).toContain(idea);
  });
});

describe.each<[Fault, number, string]>([
  ['overloaded', 4, 'overloaded'],
  ['error_event', 3, 'stream_interrupted'],
  ['reset', 3, 'stream_interrupted'],
  ['stall', 3, 'stream_interrupted'],
  ['early_end', 3, 'stream_interrupted'],
])('the fault %s', (fault, attempts, reason) => {
  const broken: Reply = { text: 'Half a reply', calls: [record('Never')], fault };

  it('is retried, and leaves no trace in the reply', async () => {
    const session = await turnOn(broken, { text: 'Whole.', calls: [record('Once')] });
    expect([await session.titles(), await session.outcomes()]).toEqual([['Once'], ['done']]);
    expect(JSON.stringify(await session.events())).not.toContain('Half a');
    await session.expectNextTurnWorks();
  });

  it('becomes a durable error when it persists, and the message is still there for a retry', async () => {
    const session = await turnOn(...times(attempts, broken));
    expect(await session.payloads('agent.error')).toMatchObject([
      { origin: 'infra', reason, message: expect.stringMatching(/retry/i) },
    ]);
    expect([session.requests.length, await session.titles()]).toEqual([attempts, []]);
    expect(await session.payloads('model.called')).toHaveLength(fault === 'overloaded' ? 0 : attempts);

    await session.post('agents/criativo/retry').expect(202);
    await session.idle();
    expect([await session.outcomes(), session.requests.at(-1).lastText]).toEqual([
      ['failed', 'done'],
      expect.stringContaining(idea),
    ]);
  });
});

it.each<[Fault, string]>([
  ['spend_cap', 'spend_cap'],
  ['invalid_request', 'invalid_request'],
])('names the cause of %s', async (fault, reason) => {
  const session = await turnOn(...times(4, { fault }));
  expect(await session.payloads('agent.error')).toMatchObject([{ reason }]);
  await session.expectNextTurnWorks();
});

it('charges a call that broke off for about as much as it had written', async () => {
  const session = await turnOn({ text: 'word '.repeat(4_000), deltas: 10, fault: 'error_event' });
  const [{ usage, estimated }] = await session.payloads('model.called');
  expect([usage.outputTokens > 1_000, estimated]).toEqual([true, true]);
});

describe('a transcript past the context limit', () => {
  it('goes on in a new one, with the rules and the new message', async () => {
    const session = await turnOn({ calls: [rules] });
    for (const letter of 'abc') await session.talk(letter.repeat(60_000));
    expect(await session.outcomes()).toEqual(Array(4).fill('done'));
    expect(await session.payloads('context.compacted')).toMatchObject([{ reason: 'size' }]);
    const { lastText, body } = session.requests.at(-1);
    expect([
      body.messages.length,
      lastText.includes('"key":"BR-2"'),
      lastText.endsWith('c'.repeat(60_000)),
    ]).toEqual([1, true, true]);
    await session.expectNextTurnWorks();
  });

  it('goes on when the model runs out of room in mid-reply', async () => {
    const session = await turnOn(
      { calls: [record('Kept')] },
      { calls: [record('Never')], stopReason: 'model_context_window_exceeded' },
      { text: 'Fine.' },
    );
    expect([await session.titles(), await session.outcomes()]).toEqual([['Kept'], ['done']]);
    expect(session.requests[2].lastText).toMatch(/"title":"Kept"[^]*Members borrow/);
    await session.expectNextTurnWorks();
  });

  it('fails aloud on a message that can never fit, which then blocks nothing', async () => {
    const session = await turnOn({ calls: [rules] });
    await session.talk('語'.repeat(100_000));
    expect(await session.payloads('agent.error')).toMatchObject([{ reason: 'context_limit' }]);
    await session.expectNextTurnWorks();
  });
});

it('sends thinking blocks back unchanged, also after a restart, and shows them to nobody as a reply', async () => {
  const session = await turnOn(
    { thinking: 'First thought.', calls: [rules] },
    { thinking: 'Second thought.', text: 'Said.' },
  );
  await world.restart();
  await session.expectNextTurnWorks();
  const thoughts = session.requests
    .at(-1)
    .body.messages.flatMap(({ content }): any => content)
    .filter(({ type }) => type === 'thinking');
  expect(thoughts.map(({ thinking }) => thinking)).toEqual(['First thought.', 'Second thought.']);
  expect(await session.payloads('context.compacted')).toEqual([]);
  expect((await session.payloads('agent.response'))[0].text).toBe('Said.');
});

it('keeps text but no thinking from a reply that was cut in the middle of its calls', async () => {
  const session = await turnOn(
    { thinking: 'A thought.', calls: [record('One', 'Two')], stopReason: 'max_tokens' },
    { thinking: 'Again.', text: 'Fine.' },
  );
  expect(await session.outcomes()).toEqual(['done']);
  await session.expectNextTurnWorks();
});

it("reads the whole of the previous call's input from cache, also after 30 calls at once and a restart", async () => {
  const from = world.model.exchanges.length;
  const session = await turnOn({ calls: range(1, 30).map((index) => record(`Rule ${index}`)) });
  await session.talk('More');
  await world.restart();
  await session.talk('And more');
  const exchanges = world.model.exchanges.slice(from);
  expect(exchanges.slice(1).map(({ usage }) => usage.cache_read_input_tokens)).toEqual(
    exchanges.slice(0, 3).map(inputOf),
  );
});

it('refuses a response too large for one commit, with advice to split it', async () => {
  const huge = call('record_rules', {
    rules: range(1, 300).map((index) => rule(`Rule ${index}`, { description: 'x'.repeat(9_000) })),
  });
  const session = await turnOn({ calls: [huge] }, { calls: [record('Smaller')] });
  expect(session.requests[1].lastText).toContain('too large to save');
  expect(await session.titles()).toEqual(['Smaller']);
});

it('was never refused by the model for a malformed transcript', () => {
  const rejections = world.model.exchanges.flatMap(({ rejected }) => rejected ?? []);
  expect(rejections.filter((reason) => !reason.includes('too long'))).toEqual([]);
});
