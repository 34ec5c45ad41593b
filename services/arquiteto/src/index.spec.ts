import { backlog, brief, call, map, module, offer, rule } from '../../../test/support/small-product.js';
import { World } from '../../../test/support/world.js';

const modules = (...all: object[]) => call('create_module_map', { modules: all });
const c4 = (...actors: object[]) =>
  call('create_c4_diagram', { systemName: 'Tools', description: 'Lends', actors });
const image = (image: string, rest = {}) =>
  call('choose_project_image', { image, rationale: 'Fits', ...rest });

function atWork() {
  const world = World.with('backlog');
  world.activate('arquiteto');
  return world;
}

describe('create_module_map', () => {
  it('names the stories that have no module', () => {
    expect(atWork().respond('arquiteto', modules(module('loans', { stories: ['ST-1'] }))).texts[0]).toContain(
      'no module: ST-2.',
    );
  });

  it.each([
    ['a cycle', [module('a', { dependsOn: ['b'] }), module('b', { dependsOn: ['a'] })], 'a → b → a'],
    ['a module that depends on itself', [module('a', { dependsOn: ['a'] })], 'a → a'],
    ['an unknown module', [module('a', { dependsOn: ['c'] })], 'Modules: a'],
    ['an unknown story', [module('a', { stories: ['ST-9'] })], 'Valid: ST-1, ST-2'],
    ['a new module with no stack', [{ name: 'a', responsibility: 'r' }], 'needs stack'],
  ])('refuses %s', (_, input, reason) => {
    expect(atWork().respond('arquiteto', modules(...input))).toMatchObject({
      refused: expect.stringContaining(reason),
      written: [],
    });
  });

  it('shows an architect what another added meanwhile, before it adds the same under another name', () => {
    const world = atWork();
    const first = world.sessionId;
    world.openSession();
    world.activate('arquiteto');
    const [second, slower] = [world.sessionId, world.request('arquiteto')];
    world.sessionId = first;
    world.respond('arquiteto', map);
    world.sessionId = second;
    expect(slower.respond(modules(module('lending'))).refused).toContain('All about loans');
    expect(world.respond('arquiteto', modules(module('members'))).refused).toBe('');
  });

  it('makes a new version of a later call, and checks the merged whole', () => {
    const world = atWork();
    world.respond('arquiteto', map, modules(module('__proto__', { dependsOn: ['loans'] })));
    expect(world.item('MAP')).toMatchObject({
      version: 2,
      modules: [{ name: 'loans', version: 1 }, { name: '__proto__' }],
    });
    expect(
      world.respond('arquiteto', modules({ name: 'loans', dependsOn: ['__proto__'] })).refused,
    ).toContain('cycle');
    expect(world.respond('arquiteto', modules({ name: 'loans', retired: true })).refused).toContain(
      'depends on loans',
    );
  });

  it("keeps one feature's stories on a module when another assigns its own", () => {
    const world = World.with('map');
    world.openFeature('Fines');
    world.reviseRules(rule('Fines'));
    world.click();
    world.respond('criativo', brief);
    world.activate('po');
    world.respond('po', backlog, offer);
    world.activate('arquiteto');
    world.respond('arquiteto', modules({ name: 'loans', stories: ['ST-3', 'ST-4'] }));
    expect(world.item('module:loans').stories).toEqual(['ST-1', 'ST-2', 'ST-3', 'ST-4']);
  });
});

it('needs a map for the C4 diagram and for the offer, which an earlier call of the response may make', () => {
  const world = atWork();
  const { texts, written } = world.respond('arquiteto', c4(), offer);
  expect([texts, written]).toEqual([Array(2).fill(expect.stringContaining('create_module_map')), []]);
  expect(world.respond('arquiteto', map, c4({ name: 'Member', kind: 'person' }), offer).refused).toBe('');
  expect(world.offerTo('dev-lead').artifactId).toBe(world.item('MAP').eventId);
});

it('merges the actors of a C4 diagram by name', () => {
  const world = World.with('map');
  world.respond('arquiteto', c4({ name: 'Member', kind: 'person' }), c4({ name: 'Mail', kind: 'system' }));
  expect(world.item('C4').actors.map(({ name }) => name)).toEqual(['Member', 'Mail']);
});

describe('choose_project_image', () => {
  it.each(['node:22.11-bookworm', 'example.com:5000/team/app:1', `node@sha256:${'a'.repeat(64)}`])(
    'takes %s',
    (name) => {
      expect(atWork().respond('arquiteto', image(name, { cpus: 8, memoryMb: 16_384 })).written).toEqual([
        'artifact.project_image',
      ]);
    },
  );

  it.each([
    ['node', {}],
    ['node:latest', {}],
    ['example.com:5000/app', {}],
    ['node:22; rm -rf', {}],
    ['node@sha256:abc', {}],
    ['node:22', { cpus: 9 }],
    ['node:22', { memoryMb: 16_385 }],
  ])('refuses %s %j', (name, rest) => {
    expect(atWork().respond('arquiteto', image(name, rest))).toMatchObject({
      refused: expect.stringContaining('Refused'),
      written: [],
    });
  });
});

it('records and revises a decision, linked to its rules', () => {
  const world = atWork();
  const decision = {
    title: 'One database',
    context: 'c',
    decision: 'd',
    consequences: 'q',
    alternatives: ['Two'],
    rules: ['BR-1'],
  };
  world.respond(
    'arquiteto',
    call('record_decision', decision),
    call('record_decision', { key: 'ADR-1', decision: 'e' }),
  );
  expect(world.item('ADR-1')).toMatchObject({
    version: 2,
    decision: 'e',
    context: 'c',
    links: [{ key: 'BR-1', version: 1 }],
  });
  expect(world.respond('arquiteto', call('record_decision', decision)).refused).toContain('ADR-1');
});
