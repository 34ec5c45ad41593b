import { retryTurn } from '#domain';
import {
  backlog,
  call,
  map,
  offer,
  plan,
  rule,
  rules,
  task,
} from '../../../../test/support/small-product.js';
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
  expect(opening).toMatch(/\d+ more items did not fit[^]*\nBR-100 "Rule 97"[^]*BR-302/);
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
  expect(World.with('rules').request('criativo', { model: 'another' }).compaction).toBe('setup_changed');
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

it('goes on where it was when a new transcript starts in the middle of a turn', () => {
  const world = World.with('brief');
  world.reviseRules(...manyRules(300));
  world.activate('po');
  world.request('po', small).respond(backlog, call('read_items', { kind: 'rule' }));

  const { compaction, opening } = world.request('po', small);
  const [, lastRead] = /had read .*BR-1 to BR-(\d+).*, and saved EP-1, ST-1 to ST-2\./.exec(opening);
  expect([compaction, /"key":"BR-(\d+)"/.exec(opening)[1]]).toEqual(['size', `${Number(lastRead) + 1}`]);
});

it('tells Criativo when the readiness turn holds a message that it never answered', () => {
  const world = World.with('rules');
  world.say('Members must be over 18');
  world.stop();
  world.click();
  expect(world.request('criativo').opening).toMatch(/over 18[^]*not yet a rule/);
});

describe('a draft', () => {
  const propose = (tasks: object[], rest = {}) =>
    call('propose_execution_plan', { summary: 'S', tasks, ...rest });
  const titles = (world: World) => world.item('PLAN-1').tasks.map(({ title }) => title);
  const drafted = () => {
    const world = World.with('plan');
    world.respond('dev-lead', propose([task('unwanted', [])], { more: true }));
    return world;
  };

  it('is kept for a retry', () => {
    const world = drafted();
    world.stop('dev-lead');
    world.apply(retryTurn(world.seat('dev-lead'), world.person()));
    world.respond('dev-lead', propose([]));
    expect(titles(world)).toContain('Task unwanted');
  });

  it('is dropped by any other turn, which is told so', () => {
    const world = drafted();
    world.stop('dev-lead');
    const { opening, respond } = world.request('dev-lead');
    respond(propose([]));
    expect([opening, titles(world)]).toEqual([
      expect.stringContaining('draft was dropped'),
      ['Task a', 'Task b'],
    ]);
  });

  it('can be discarded', () => {
    const world = drafted();
    world.respond('dev-lead', propose([task('wanted', [])], { more: true, discardDraft: true }), propose([]));
    expect(titles(world)).toEqual(['Task a', 'Task b', 'Task wanted']);
  });

  it('makes the turn owe its artifact', () => {
    const world = drafted();
    world.respond('dev-lead');
    expect(world.respond('dev-lead').events.at(-2).payload.reason).toBe('no_artifact');
  });

  it('takes no part with a key that does not exist', () => {
    const world = World.with('map');
    world.activate('dev-lead');
    expect(
      world.respond('dev-lead', propose([task('a', [], { key: 'TK-1' })], { more: true })).refused,
    ).toContain('no task TK-1');
    expect(world.respond('dev-lead', plan).refused).toBe('');
  });

  it('is named, not repeated, in a new transcript', () => {
    const world = World.with('plan');
    world.respond(
      'dev-lead',
      propose(
        Array.from({ length: 900 }, (_, index) => task(`t${index}`, [])),
        { more: true },
      ),
    );
    const { opening } = world.request('dev-lead', { model: 'another' });
    expect([opening.includes('t899, t898'), opening.length < 10_000]).toEqual([true, true]);
  });
});
