import fc from 'fast-check';
import { editRule, editStory, itemSchemas, traceOf } from '#domain';
import { largeProduct } from '../../../../test/support/large-product.js';
import { brief, call, offer, prototype } from '../../../../test/support/small-product.js';
import { World } from '../../../../test/support/world.js';

function planned(rules: number, stories: number, modules?: number) {
  const product = largeProduct(rules, stories, modules);
  const world = new World();
  world.respond('criativo', product.rules);
  world.respond('criativo');
  world.click();
  world.respond('criativo', brief);
  for (const [agent, ...calls] of [
    ['ux-designer', prototype],
    ['po', product.backlog, offer],
    [
      'arquiteto',
      product.map,
      call('record_decision', {
        title: 'One',
        context: 'c',
        decision: 'd',
        consequences: 'e',
        alternatives: [],
        rules: ['BR-2'],
      }),
      offer,
    ],
    ['dev-lead', product.plan],
  ] as const) {
    world.activate(agent);
    expect(world.respond(agent, ...calls).refused).toBe('');
  }
  return world;
}

it('marks exactly what cites a revised rule, in a project of 40 rules and 120 stories', () => {
  const world = planned(40, 120);
  expect([...traceOf(world.project).stale]).toEqual([]);
  world.edit('BR-2', { description: 'Something else.' });

  const { stale, atRisk } = traceOf(world.project);
  expect([...stale.keys()]).toEqual(['BRIEF-1', 'ST-2', 'ST-42', 'ST-82', 'ADR-1']);
  expect(stale.get('ST-42')).toEqual([{ key: 'BR-2', version: 1 }]);
  const tasksOfTheModule = Array.from({ length: 30 }, (_, index) => `TK-${index * 4 + 2}`);
  expect([...atRisk]).toEqual(['module:part-2', ...tasksOfTheModule]);
});

it('stales nothing for a title, a priority, a link, a confirmation, or a change that was taken back', () => {
  const world = planned(3, 3);
  const { description } = world.item('BR-1');
  world.edit('BR-1', { title: 'Renamed', confirm: true });
  world.edit('ST-1', { title: 'Renamed', priority: 3, rules: ['BR-1', 'BR-3'] });
  expect(traceOf(world.project).stale.size).toBe(0);
  world.edit('BR-1', { description: 'For a while.' });
  expect(traceOf(world.project).stale.size).toBe(3);
  world.edit('BR-1', { description });
  expect(traceOf(world.project).stale.size).toBe(0);
});

it('names what each uncovered item lacks', () => {
  const world = planned(3, 3);
  world.reviseRules({ title: 'Late', description: 'Added after the brief.' });
  world.edit('ST-3', { retired: true });
  world.edit('ST-1', { screens: ['loan'] });
  world.respond(
    'po',
    call('write_backlog', {
      epics: [{ key: 'EP-1', stories: [{ ...world.storyFields('ST-2'), title: 'New' }] }],
    }),
  );
  expect(Object.fromEntries(traceOf(world.project).uncovered)).toEqual({
    'BR-4': ['brief'],
    'BR-3': ['story'],
    'screen:1:tools': ['story'],
    'ST-4': ['module', 'task'],
  });
});

/** From the log alone: every version kept whole, and compared as text. */
function reference(log: any[]) {
  const versions: Record<string, any[]> = {};
  const traced = /business_rule|product_brief|story|decision_record/;
  for (const { type, payload } of log) {
    const items = traced.test(type)
      ? [payload]
      : (payload.modules ?? payload.tasks ?? payload.prototipo?.telas ?? []);
    for (const item of items) (versions[item.key] ??= [])[item.version] = item;
  }
  const says = (item) =>
    JSON.stringify([
      item.retired,
      item.description,
      item.kind,
      item.criteria,
      item.html,
      item.responsibility,
    ]);
  const live = Object.values(versions)
    .map((all) => all.at(-1))
    .filter((item) => !item.retired);
  const isStale = (item) =>
    item.links.some(({ key, version }) => says(versions[key][version]) !== says(versions[key].at(-1)));
  const restsOnStale = (item) =>
    item.links
      .map(({ key }) => versions[key].at(-1))
      .some((source) => !source.retired && (isStale(source) || restsOnStale(source)));
  return {
    stale: live
      .filter(isStale)
      .map(({ key }) => key)
      .sort(),
    atRisk: live
      .filter((item) => !isStale(item) && restsOnStale(item))
      .map(({ key }) => key)
      .sort(),
  };
}

it('agrees with a plain reference over random edits', () => {
  const base = planned(5, 10, 3);
  const ruleKey = fc.integer({ min: 1, max: 5 }).map((number) => `BR-${number}`);
  const words = fc.constantFrom('One.', 'Two.', 'Three.');
  const some = (fields) => fc.record(fields, { requiredKeys: [] });
  const step = fc.oneof(
    fc.tuple(
      ruleKey,
      some({
        description: words,
        title: fc.uuid(),
        kind: fc.constantFrom('rule', 'constraint'),
        retired: fc.boolean(),
        confirm: fc.boolean(),
        restore: fc.nat(),
      }),
    ),
    fc.tuple(
      fc.integer({ min: 1, max: 10 }).map((number) => `ST-${number}`),
      some({
        description: words,
        priority: fc.constantFrom(1, 2, 3),
        criteria: words.map((then) => [{ given: 'a', when: 'b', then }]),
        rules: fc.uniqueArray(ruleKey, { minLength: 1, maxLength: 2 }),
        screens: fc.subarray(['loan', 'tools']),
        retired: fc.boolean(),
        reconfirm: fc.boolean(),
        restore: fc.nat(),
      }),
    ),
  );

  let marked = 0;
  fc.assert(
    fc.property(fc.array(step, { minLength: 5, maxLength: 25 }), (steps) => {
      const world = base.copy();
      for (const [key, { restore, ...edit }] of steps as any) {
        const past = world.log.filter(({ payload }) => payload.key === key);
        const isRule = key.startsWith('BR');
        const restored =
          restore === undefined
            ? undefined
            : itemSchemas[isRule ? 'rule' : 'story'].parse(past[restore % past.length].payload);
        world.apply(
          (isRule ? editRule : editStory)(
            world.project,
            key,
            { ...edit, restored, baseVersion: world.item(key).version },
            world.person(),
          ),
        );

        const { stale, atRisk } = traceOf(world.project);
        expect({ stale: [...stale.keys()].sort(), atRisk: [...atRisk].sort() }).toEqual(reference(world.log));
        marked += stale.size;
      }
    }),
    { seed: 5, numRuns: 60 },
  );
  expect(marked).toBeGreaterThan(1_000);
});
