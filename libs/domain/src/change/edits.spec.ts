import { editStory, traceOf } from '#domain';
import { call } from '../../../../test/support/small-product.js';
import { World } from '../../../../test/support/world.js';

const revise = (story: object) => call('write_backlog', { epics: [{ key: 'EP-1', stories: [story] }] });

it("keeps a person's edit that lands while an agent is revising the same story", () => {
  const world = World.with('backlog');
  const inFlight = world.request('po');
  world.edit('ST-1', { description: 'In my own words.' });

  const { refused, written } = inFlight.respond(
    revise({ key: 'ST-1', description: 'The model’s words.', priority: 3 }),
  );
  expect(written).toEqual([]);
  expect(refused).toMatch(/a version that you had not seen[^]*In my own words/);
  world.respond('po', revise({ key: 'ST-1', priority: 3 }));
  expect(world.item('ST-1')).toMatchObject({ version: 3, description: 'In my own words.', priority: 3 });
});

it('refuses an edit of an old version, and records nothing for one that changes nothing', () => {
  const world = World.with('backlog');
  world.edit('ST-1', { later: true });
  expect(
    world.apply(editStory(world.project, 'ST-1', { baseVersion: 1, title: 'Late' }, world.person())),
  ).toMatchObject({ code: 'stale_version', types: [] });
  expect(world.edit('ST-1', { later: true })).toMatchObject({ code: undefined, types: [] });
  expect(world.edit('BR-1', { confirm: true })).toMatchObject({ code: undefined, types: [] });
});

it.each([
  [{ rules: [] }, 'at least one rule'],
  [{ rules: ['BR-9'] }, 'no such live rule'],
  [{ criteria: [] }, 'at least one criterion'],
  [{ screens: ['home'] }, 'no such screen'],
  [{ epic: 'EP-7' }, 'There is no epic EP-7'],
  [{ title: ' RETURN ' }, 'would have the title of ST-2'],
])('holds a person to the rules of a story: %j', (edit, words) => {
  expect(World.with('backlog').edit('ST-1', edit)).toMatchObject({
    code: 'invalid_edit',
    detail: expect.stringContaining(words),
    types: [],
  });
});

it('lets a person put off a story whose rule was withdrawn', () => {
  const world = World.with('backlog');
  world.edit('BR-1', { retired: true });
  expect(world.edit('ST-1', { later: true }).code).toBeUndefined();
  expect(traceOf(world.project).stale.has('ST-1')).toBe(true);
  expect(world.edit('ST-1', { reconfirm: true }).code).toBe('invalid_edit');
});

it('confirms an assumption, and drops the quote of a rule that is rewritten until its version comes back', () => {
  const world = World.with('rules');
  const first = world.events('artifact.business_rule')[0].payload;
  world.edit('BR-2', { confirm: true });
  world.edit('BR-1', { description: 'Ten days.' });
  expect([world.item('BR-1').source, world.item('BR-1').quote, world.item('BR-2').source]).toEqual([
    'confirmed',
    undefined,
    'confirmed',
  ]);
  world.edit('BR-1', { restored: first });
  expect(world.item('BR-1')).toMatchObject({ ...first, version: 3 });
});

it('withdraws an epic with its last story, and brings it back with it', () => {
  const world = World.with('backlog');
  world.edit('ST-1', { retired: true });
  expect(world.edit('ST-2', { retired: true }).types).toEqual(['artifact.epic', 'artifact.story']);
  world.edit('ST-1', { retired: false });
  expect([world.item('EP-1').retired, world.item('EP-1').version]).toEqual([false, 3]);
});

it('finds a story stale when it is brought back from before its rule changed', () => {
  const world = World.with('backlog');
  const first = world.events('artifact.story')[0].payload;
  world.edit('BR-1', { description: 'Ten days.' });
  world.edit('ST-1', { description: 'Borrow for ten days.' });
  expect(traceOf(world.project).stale.has('ST-1')).toBe(false);
  world.edit('ST-1', { restored: first });
  expect(traceOf(world.project).stale.has('ST-1')).toBe(true);
});

it('finds a story stale when its rule changed while it was withdrawn', () => {
  const world = World.with('backlog');
  world.edit('ST-1', { retired: true });
  world.edit('BR-1', { description: 'Ten days.' });
  world.edit('ST-1', { retired: false });
  expect(traceOf(world.project).stale.has('ST-1')).toBe(true);
});
