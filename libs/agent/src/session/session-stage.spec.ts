import { backlog, call, map, offer, rule, rules } from '../../../../test/support/small-product.js';
import { World } from '../../../../test/support/world.js';

const withoutMarks = (value: unknown) =>
  JSON.stringify(value, (name, field) => (name === 'cache_control' ? undefined : field));
const manyRules = (count: number) =>
  Array.from({ length: count }, (_, index) => rule(`Rule ${index}`, { description: 'x'.repeat(500) }));
const small = { contextTokens: 20_000, maxOutputTokens: 4_000 };

it('only ever appends to a transcript', () => {
  const world = new World();
  let previous = '[';
  for (const calls of [[rules], [], [call('nothing', {})], [], []]) {
    const request = world.request('criativo');
    const blocks = withoutMarks(request.params.messages.flatMap(({ content }): unknown => content));
    expect(blocks.startsWith(previous)).toBe(true);
    previous = blocks.slice(0, -1);
    request.respond(...calls);
  }
});

it('opens a turn with the versions that its transcript has not seen, and no others', () => {
  const world = World.with('backlog');
  world.reviseRules({ key: 'BR-1', description: 'Ten days.' });
  const first = world.request('po');
  expect([...first.opening.matchAll(/"key":"([\w-]+)"/g)].map(([, key]) => key)).toEqual(['BR-1']);
  first.respond();
  expect(world.request('po').opening).toBe('Go on.');
});

it('tells an agent of a withdrawal only if it knew the item', () => {
  const world = World.with('backlog');
  world.reviseRules({ key: 'BR-2', retired: true });
  expect(world.request('po').opening).toContain('"retired":true');
  world.activate('ux-designer');
  expect(world.request('ux-designer').opening).not.toContain('"key":"BR-2"');
});

it('names what does not fit, which read_items then pages through to the end', () => {
  const world = World.with('brief');
  world.reviseRules(...manyRules(300));
  world.activate('po');
  const { opening, respond } = world.request('po', small);
  expect(opening).toMatch(/\d+ more items did not fit: BR-\d+/);
  expect(opening).not.toContain('"key":"BR-302"');

  let [page] = respond(call('read_items', { kind: 'rule' })).texts;
  let read = page;
  for (let after; (after = /after "(.+)"/.exec(page)?.[1]); read += page) {
    [page] = world.respond('po', call('read_items', { kind: 'rule', after })).texts;
  }
  expect(read.match(/"key":"BR-\d+"/g)).toHaveLength(302);
});

it('starts a new transcript near the limit, from the artifacts, the recent messages and the new one', () => {
  const world = World.with('rules');
  world.say(`An old document. ${'x'.repeat(30_000)}`);
  world.respond('criativo');
  world.say('A recent line');
  world.respond('criativo');
  world.say(`The new message. ${'y'.repeat(40_000)}`);

  const { compaction, opening, params, respond } = world.request('criativo', small);
  expect([compaction, params.messages.length]).toEqual(['size', 1]);
  for (const part of ['<project>', '"key":"BR-2"', 'A recent line', 'The new message.'])
    expect(opening.split(part)).toHaveLength(2);
  expect(opening).not.toContain('An old document');
  expect(respond().types).toContain('context.compacted');
});

it('starts a new transcript when the model, the identity or the tools change', () => {
  expect(World.with('rules').request('criativo', { digest: 'another' }).compaction).toBe('setup_changed');
});

describe('a turn that owes an artifact', () => {
  const firstTurn = () => {
    const world = World.with('brief');
    world.activate('po');
    return world;
  };

  it('is reminded once, and then fails aloud', () => {
    const world = firstTurn();
    expect(world.respond('po').types).not.toContain('turn.ended');
    expect(withoutMarks(world.request('po').params.messages.at(-1))).toContain('reminder');
    expect(world.respond('po').events.slice(-2)).toMatchObject([
      { type: 'agent.error', payload: { origin: 'model', reason: 'no_artifact' } },
      { type: 'turn.ended', payload: { outcome: 'failed' } },
    ]);
  });

  it('may end with a question, or in prose once it has written', () => {
    const question = call('ask_questions', { questions: [{ id: 'q', label: 'Who?', type: 'text' }] });
    expect(firstTurn().respond('po', question).events.at(-1).payload.outcome).toBe('done');
    const world = firstTurn();
    world.respond('po', backlog);
    expect(world.respond('po').events.at(-1).payload.outcome).toBe('done');
  });

  it('is the first one with its inputs present, not the one that waited', () => {
    const world = World.with('backlog');
    world.activate('dev-lead');
    expect(world.start('dev-lead').events[0].payload.owesArtifact).toBe(false);
    world.activate('arquiteto');
    world.respond('arquiteto', map, offer);
    world.activate('dev-lead');
    expect(world.start('dev-lead').events[0].payload.owesArtifact).toBe(true);
  });
});

it('does not let a turn end while an earlier call of the response stands refused', () => {
  const world = World.with('backlog');
  world.activate('arquiteto');
  const { texts, types } = world.respond(
    'arquiteto',
    map,
    call('choose_project_image', { image: 'node', rationale: 'r' }),
    offer,
  );
  expect(texts[2]).toContain('choose_project_image call stands refused');
  expect(types).not.toContain('turn.ended');
  expect(world.respond('arquiteto', offer).types).toContain('turn.ended');
});
