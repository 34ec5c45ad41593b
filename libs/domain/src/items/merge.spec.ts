import fc from 'fast-check';
import { changedSources, evolve, noProject } from '#domain';
import { call, rule } from '../../../../test/support/small-product.js';
import { World } from '../../../../test/support/world.js';

it('creates what has no key, revises the fields sent with one, and leaves the rest', () => {
  const world = World.with('rules');
  const untouched = world.item('BR-2');
  world.reviseRules({ key: 'BR-1', title: 'Seven days' }, rule('Third'));
  expect(world.item('BR-1')).toMatchObject({
    version: 2,
    title: 'Seven days',
    description: 'A loan lasts a week, always.',
  });
  expect(world.item('BR-2')).toBe(untouched);
  expect(world.item('BR-3')).toMatchObject({ version: 1, title: 'Third' });
});

it('makes no version of a revision that changes nothing', () => {
  expect(World.with('rules').reviseRules({ key: 'BR-1', title: 'A loan lasts a week' }).written).toEqual([]);
});

it.each(['a LOAN lasts a week', 'A  loan lasts aweek', 'Á lõan lasts a wéek'.normalize('NFD')])(
  'refuses "%s" with the key that has that title',
  (title) => {
    expect(World.with('rules').reviseRules(rule(title))).toMatchObject({
      refused: expect.stringContaining('"BR-1"'),
      written: [],
    });
  },
);

it('tells apart titles that differ by a mark that is no accent', () => {
  expect(new World().reviseRules(rule('かき'), rule('かぎ')).refused).toBe('');
});

it('lists every problem of a call at once, and writes none of it', () => {
  const { refused, written } = World.with('rules').reviseRules(
    rule('Fine'),
    { key: 'BR-9', title: 'X' },
    { key: 'constructor', title: 'Y' },
    { title: 'No description' },
    rule('Fine'),
    { key: 'BR-1', title: 'Z' },
    { key: 'BR-1', retired: true },
  );
  expect(written).toEqual([]);
  for (const part of [
    'no rule BR-9',
    'BR-1, BR-2',
    'no rule constructor',
    'needs description',
    'repeats a title',
    'twice',
  ]) {
    expect(refused).toContain(part);
  }
});

it('refuses a revision of a version that the transcript has not seen, shows it, and then allows it', () => {
  const world = World.with('rules');
  const here = world.sessionId;
  const inFlight = world.request('criativo');
  world.openSession();
  world.reviseRules({ key: 'BR-1', description: 'Ten days.' });
  world.sessionId = here;

  const revise = call('record_rules', { rules: [{ key: 'BR-1', title: 'Mine' }] });
  const { texts, written } = inFlight.respond(revise, call('read_items', { keys: ['BR-1'] }), revise);
  expect([texts[0], texts[2], written]).toEqual([
    expect.stringContaining('Ten days.'),
    expect.stringContaining('Refused'),
    [],
  ]);
  world.respond('criativo', revise);
  expect(world.item('BR-1')).toMatchObject({ version: 3, title: 'Mine', description: 'Ten days.' });
});

it('renews the links of a stale item on reconfirm, and changes nothing else', () => {
  const world = World.with('backlog');
  world.reviseRules({ key: 'BR-1', description: 'Ten days.' }, { key: 'BR-2', title: 'Only a new title' });
  const stale = (key: string) => changedSources(world.project, world.item(key));
  expect([stale('ST-1'), stale('ST-2')]).toEqual([['BR-1'], []]);

  world.respond(
    'po',
    call('write_backlog', { epics: [{ key: 'EP-1', stories: [{ key: 'ST-1', reconfirm: true }] }] }),
  );
  expect(world.item('ST-1')).toMatchObject({
    version: 2,
    links: [{ key: 'BR-1', version: 2 }],
  });
  expect(stale('ST-1')).toEqual([]);
});

it('holds 1,000 live rules, and names the limit after that', () => {
  const world = new World();
  expect(
    world.reviseRules(...Array.from({ length: 1_000 }, (_, index) => rule(`Rule ${index}`))).refused,
  ).toBe('');
  expect(world.reviseRules(rule('One more')).refused).toContain('at most 1000');
  expect(world.reviseRules({ key: 'BR-1', retired: true }, rule('One more')).refused).toBe('');
});

it('agrees with a plain list over random writes, never reuses a key, and survives a snapshot', () => {
  const write = fc.record({
    kind: fc.constantFrom('create', 'revise', 'retire'),
    target: fc.nat(6),
    title: fc.nat(8),
  });
  fc.assert(
    fc.property(fc.array(write, { minLength: 5, maxLength: 20 }), (writes) => {
      const world = new World();
      const expected: { title: string; retired: boolean }[] = [];
      for (const { kind, target, title: number } of writes) {
        const [title, key, entry] = [`Title ${number}`, `BR-${target + 1}`, expected[target]];
        const isTaken = (except?: object) =>
          expected.some((other) => other !== except && !other.retired && other.title === title);
        world.reviseRules(
          { create: rule(title), revise: { key, title, retired: false }, retire: { key, retired: true } }[
            kind
          ],
        );
        if (kind === 'create' && !isTaken()) expected.push({ title, retired: false });
        if (kind === 'revise' && entry && !isTaken(entry)) Object.assign(entry, { title, retired: false });
        if (kind === 'retire' && entry) entry.retired = true;
      }
      expect(Object.values(world.project.items)).toMatchObject(
        expected.map((entry, index) => ({ key: `BR-${index + 1}`, ...entry })),
      );

      const half = world.log.length >> 1;
      const snapshot = JSON.parse(JSON.stringify(evolve(noProject, world.log.slice(0, half))));
      expect(evolve(snapshot, world.log.slice(half))).toEqual(world.project);
    }),
    { seed: 3, numRuns: 40 },
  );
});

it('leaves a stale item stale under a new priority, and a retired one retired under a new title', () => {
  const world = World.with('backlog');
  world.reviseRules({ key: 'BR-1', description: 'Ten days.' }, { key: 'BR-2', retired: true });
  world.respond(
    'po',
    call('write_backlog', { epics: [{ key: 'EP-1', stories: [{ key: 'ST-1', priority: 3 }] }] }),
  );
  expect([world.item('ST-1').priority, changedSources(world.project, world.item('ST-1'))]).toEqual([
    3,
    ['BR-1'],
  ]);
  expect(world.reviseRules({ key: 'BR-2', title: 'Back' }).refused).toContain('retired: false');
});

it('does not let an artifact of which there is one be overwritten unseen', () => {
  const world = World.with('map');
  const choose = (image: string) => call('choose_project_image', { image, rationale: 'r' });
  const [here, inFlight] = [world.sessionId, world.request('arquiteto')];
  world.openSession();
  world.activate('arquiteto');
  world.respond('arquiteto', choose('node:22'));
  world.sessionId = here;
  expect(inFlight.respond(choose('python:3')).refused).toContain('node:22');
});
