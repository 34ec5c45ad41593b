import { updateProject } from '#domain';
import { call, plan, task } from '../../../../test/support/small-product.js';
import { World } from '../../../../test/support/world.js';

const propose = (...tasks: object[]) => call('propose_execution_plan', { summary: 'S', tasks });
const both = ['ST-1', 'ST-2'];

function atWork() {
  const world = World.with('map');
  world.activate('dev-lead');
  return world;
}

it('proposes the plan and its action, with keys for the local ids, and ends the turn', () => {
  const world = atWork();
  const { written, types } = world.respond(
    'dev-lead',
    propose(task('b', both, { dependsOn: ['a'] }), task('a', [])),
  );
  expect([written, types.at(-1)]).toEqual([
    ['execution.plan_proposed', 'proposed_action.created'],
    'turn.ended',
  ]);
  expect(world.item('PLAN-1').waves).toEqual([['TK-2'], ['TK-1']]);
  expect(world.item('TK-1').links.map(({ key }) => key)).toEqual(['module:loans', ...both]);
});

it.each([
  [undefined, [2, 2, 1]],
  [4, [4, 1]],
])("keeps waves within the project's parallelism of %s", (parallelism, sizes) => {
  const world = atWork();
  world.apply(updateProject({ parallelism }, world.person()));
  world.respond('dev-lead', propose(...[...'abcde'].map((id) => task(id, both))));
  expect(world.item('PLAN-1').waves.map((wave) => wave.length)).toEqual(sizes);
});

it.each([
  ['a cycle', [task('a', both, { dependsOn: ['b'] }), task('b', [], { dependsOn: ['a'] })], 'a → b → a'],
  ['an unknown module', [task('a', both, { module: 'fines' })], 'Modules: loans'],
  ['a story with no task', [task('a', ['ST-1'])], 'no task: ST-2'],
  ['an unknown story', [task('a', [...both, 'ST-9'])], 'cites ST-9'],
  ['an unknown dependency', [task('a', both, { dependsOn: ['z'] })], 'depends on z'],
  ['an id used twice', [task('a', both), task('a', [], { title: 'Other' })], 'Two tasks have the id'],
  ['no tasks', [], 'at least one task'],
])('refuses %s', (_, tasks, reason) => {
  expect(atWork().respond('dev-lead', propose(...tasks))).toMatchObject({
    refused: expect.stringContaining(reason),
    written: [],
  });
});

it('needs no task for a story that is left for later', () => {
  const world = atWork();
  world.respond(
    'po',
    call('write_backlog', { epics: [{ key: 'EP-1', stories: [{ key: 'ST-2', later: true }] }] }),
  );
  expect(world.respond('dev-lead', propose(task('a', ['ST-1']))).refused).toBe('');
});

it('merges a later plan by key, and counts on from retired keys', () => {
  const world = World.with('plan');
  expect(world.respond('dev-lead', plan).refused).toContain('"TK-1"');
  expect(world.respond('dev-lead', propose({ key: 'TK-1', retired: true })).refused).toContain(
    'depends on TK-1',
  );
  world.respond(
    'dev-lead',
    propose({ key: 'TK-1', retired: true }, task('c', ['ST-1']), { key: 'TK-2', dependsOn: ['c'] }),
  );
  expect(world.item('PLAN-1').waves).toEqual([['TK-3'], ['TK-2']]);
});

it('lets a task of a draft depend on one that comes in a later part', () => {
  const world = atWork();
  world.respond(
    'dev-lead',
    call('propose_execution_plan', {
      summary: 'S',
      tasks: [task('a', both, { dependsOn: ['b'] })],
      more: true,
    }),
  );
  world.respond('dev-lead', propose(task('b', [])));
  expect(world.item('PLAN-1').waves).toEqual([['TK-2'], ['TK-1']]);
});
