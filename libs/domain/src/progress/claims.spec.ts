import fc from 'fast-check';
import {
  claimNextTask,
  finishTask,
  openInquiry,
  plannedTasks,
  releaseTask,
  renewClaim,
  taskStatus,
  traceOf,
} from '#domain';
import { assignedIn } from '../../../../test/support/large-product.js';
import { call, module, task } from '../../../../test/support/small-product.js';
import { World } from '../../../../test/support/world.js';

const at = (second: number) => new Date(second * 1000);
const claim = (world: World, second = 0, client = 'one') =>
  world.apply(
    claimNextTask(world.project, world.feature, client, { now: at(second), seconds: 10 }, world.person()),
  );
const finish = (world: World, key: string, claimId?: string) =>
  world.apply(finishTask(world.project, key, { claimId, commit: 'abc1234' }, at(0), world.person()));
const statuses = (world: World, second = 0) =>
  plannedTasks(world.project, world.feature).map(
    (each) => `${each.key} ${taskStatus(world.project, each, at(second))}`,
  );
const propose = (world: World, ...tasks: object[]) =>
  world.respond('dev-lead', call('propose_execution_plan', { summary: 'Again', tasks }));

function approved() {
  const world = World.with('plan');
  world.approve();
  return world;
}

/** Changes BR-1, and applies that as far as the dev lead's update. */
function changeTheRule(world: World, story: object = { reconfirm: true }) {
  world.edit('BR-1', { description: `Ten days, said at ${world.log.length}.` });
  world.edit('ST-1', story);
  world.applyChange();
  world.respond('criativo', call('write_brief', {}));
  world.passOn();
  if (!world.session.lanes.arquiteto.queue.length) return;
  world.respond('arquiteto', call('create_module_map', { modules: [{ name: 'loans', reconfirm: true }] }));
  world.respond('arquiteto');
  world.passOn();
}

it('hands out only approved tasks whose dependencies are done', () => {
  const world = World.with('plan');
  expect([claim(world).code, finish(world, 'TK-1').code]).toEqual(['no_approved_plan', 'no_approved_plan']);
  world.approve();
  const { id } = claim(world);
  expect([claim(world).types, statuses(world)]).toEqual([[], ['TK-1 claimed', 'TK-2 blocked']]);
  expect(finish(world, 'TK-1').code).toBe('wrong_status');
  finish(world, 'TK-1', id);
  expect([statuses(world), finish(world, 'TK-1', id).code]).toEqual([
    ['TK-1 done', 'TK-2 ready'],
    'wrong_status',
  ]);
});

it('takes a late report until someone else has claimed the task', () => {
  const world = approved();
  const { id } = claim(world);
  expect(statuses(world, 10)[0]).toBe('TK-1 ready');
  expect(finish(world.copy(), 'TK-1', id).code).toBeUndefined();
  claim(world, 10, 'two');
  expect(finish(world, 'TK-1', id).code).toBe('claim_lost');
});

it('never lets two clients hold one task, or finish it twice', () => {
  const base = World.with('map');
  base.activate('dev-lead');
  propose(base, task('a', ['ST-1']), task('b', ['ST-2']), task('c', ['ST-2'], { dependsOn: ['a', 'b'] }));
  base.approve();
  const step = fc.tuple(
    fc.nat(2),
    fc.constantFrom('claim', 'claim', 'renew', 'release', 'finish'),
    fc.nat(6),
  );
  let takeovers = 0;
  fc.assert(
    fc.property(fc.array(step, { minLength: 20, maxLength: 60 }), (steps) => {
      const world = base.copy();
      // What each client was told, and so believes.
      const held: { task: string; claimId: string; until: number }[] = [];
      let second = 0;
      for (const [client, action, pause] of steps) {
        second += pause;
        const mine = held[client];
        const lease = { now: at(second), seconds: 10 };
        if (action === 'claim') {
          const { payload } = claim(world, second).events[0] ?? {};
          takeovers += Number(held.some((other) => payload && other?.task === payload.task));
          if (payload) held[client] = { ...payload, until: second + 10 };
        } else if (mine && action === 'renew') {
          if (!world.apply(renewClaim(world.project, mine.task, mine.claimId, lease, world.person())).code)
            mine.until = second + 10;
        } else if (mine) {
          if (action === 'finish') finish(world, mine.task, mine.claimId);
          else world.apply(releaseTask(world.project, mine.task, mine.claimId, undefined, world.person()));
          held[client] = undefined;
        }
        const live = held.flatMap((each) => (each?.until > second ? each.task : []));
        expect(new Set(live).size).toBe(live.length);
      }
      const done = world.events('task.done').map(({ payload }) => payload.task);
      expect(new Set(done).size).toBe(done.length);
      if (done.includes('TK-3')) expect(done.at(-1)).toBe('TK-3');
    }),
    { seed: 6, numRuns: 80 },
  );
  expect(takeovers).toBeGreaterThan(20);
});

it('holds back a task under which a change waits, until its new plan is approved', () => {
  const world = approved();
  world.edit('BR-1', { description: 'Ten days.' });
  expect(statuses(world)).toEqual(['TK-1 outdated', 'TK-2 blocked']);
  changeTheRule(world, { description: 'Ten days.' });
  propose(world, { key: 'TK-1', description: 'Lend for ten days.' });
  expect(statuses(world)[0]).toBe('TK-1 unapproved');
  world.approve();
  expect(statuses(world)[0]).toBe('TK-1 ready');
});

it('takes a report on work that a change has overtaken only while the plan can still follow it up', () => {
  const world = approved();
  const { id } = claim(world);
  changeTheRule(world);
  expect(finish(world.copy(), 'TK-1', id).code).toBeUndefined();
  propose(world);
  expect(finish(world, 'TK-1', id)).toMatchObject({
    code: 'stale_version',
    detail: expect.stringContaining('BR-1 changed'),
  });
});

it('refuses a report on a task that has gained a story, or was withdrawn, since it was claimed', () => {
  const world = approved();
  const { id } = claim(world);
  propose(world, { key: 'TK-1', stories: ['ST-1', 'ST-2'] });
  expect(finish(world, 'TK-1', id).detail).toContain('TK-1 changed after');
  propose(world, { key: 'TK-1', retired: true }, { key: 'TK-2', stories: ['ST-1', 'ST-2'], dependsOn: [] });
  expect(finish(world, 'TK-1', id).detail).toContain('TK-1 was withdrawn');
});

it('holds back a task whose story is put off, and gives it to the dev lead', () => {
  const world = approved();
  world.edit('ST-1', { later: true });
  expect([statuses(world)[0], claim(world).types]).toEqual(['TK-1 outdated', []]);
  world.applyChange();
  expect(world.request('dev-lead').opening).toContain('task TK-1: ST-1 has left this release');
  propose(world, { key: 'TK-1', retired: true }, { key: 'TK-2', dependsOn: [] });
  world.passOn();
  world.approve();
  expect([statuses(world), world.applyChange().code]).toEqual([['TK-2 ready'], 'nothing_to_apply']);
});

describe('a rule that changes under a finished task', () => {
  function overtaken(story?: object) {
    const world = approved();
    finish(world, 'TK-1');
    changeTheRule(world, story);
    return world;
  }

  it.each([
    ['says nothing', [], 'BR-1 changed after TK-1 was finished'],
    ['rewords the finished task', [{ key: 'TK-1', description: 'Make it ten days.' }], 'Make it ten days.'],
    ['adds a task for its story', [task('x', ['ST-1'])], 'Do x'],
    ['names it in a new task', [task('x', [], { followUpOf: 'TK-1' })], 'Do x'],
  ])('leaves it finished and yields one follow-up, when the dev lead %s', (_, tasks, words) => {
    for (const story of [undefined, { description: 'Ten days.' }]) {
      const world = overtaken(story);
      expect(assignedIn(world.request('dev-lead').opening).task).toEqual(['TK-1']);
      expect(propose(world, ...tasks).refused).toBe('');
      world.approve();
      expect(statuses(world).sort()).toEqual(['TK-1 done', 'TK-2 ready', 'TK-3 ready']);
      expect(world.item('TK-1').description).toBe('Do a');
      expect(world.item('TK-3')).toMatchObject({
        followUpOf: 'TK-1',
        description: expect.stringContaining(words.replace('BR-1 changed', 'changed')),
      });
      expect(traceOf(world.project).stale.size).toBe(0);
    }
  });

  it('yields none when the dev lead says that the work still holds, and cannot be withdrawn', () => {
    const world = overtaken();
    expect(propose(world, { key: 'TK-1', retired: true }).refused).toContain('TK-1 is finished');
    propose(world, { key: 'TK-1', reconfirm: true });
    expect(statuses(world)).toEqual(['TK-1 done', 'TK-2 ready']);
  });

  it('yields one follow-up at a time, however often it changes', () => {
    const world = overtaken();
    const again = () => {
      world.passOn();
      changeTheRule(world);
      propose(world);
      world.approve();
    };
    propose(world);
    again();
    expect(statuses(world)).toEqual(['TK-1 done', 'TK-2 ready', 'TK-3 ready']);
    finish(world, 'TK-3');
    again();
    expect([world.item('TK-4').title, world.item('TK-5')]).toEqual(['Follow-up to TK-3: Task a', undefined]);
  });

  it('replaces a withdrawn follow-up, under a title that is free and fits', () => {
    const world = World.with('plan');
    propose(world, { key: 'TK-1', title: 'x'.repeat(200) });
    world.approve();
    finish(world, 'TK-1');
    propose(world, { key: 'TK-1', description: 'More.' });
    for (const key of ['TK-3', 'TK-4']) {
      world.edit('ST-1', { description: `Before ${key} goes.` });
      expect(propose(world, { key, retired: true }).refused).toBe('');
    }
    expect(world.item('TK-5').title).toBe(`${'Follow-up to TK-1 (3): '.padEnd(199, 'x')}…`);
  });

  it('yields one when its story changes after being put off, in the module that now has it', () => {
    const world = approved();
    finish(world, 'TK-1');
    world.edit('ST-1', { later: true });
    propose(world);
    world.edit('ST-1', { description: 'Otherwise.' });
    const modules = [
      { name: 'loans', retired: true },
      module('desk'),
      module('shelf', { stories: ['ST-1'] }),
    ];
    world.respond('arquiteto', call('create_module_map', { modules }));
    expect(propose(world, { key: 'TK-2', module: 'desk' }).refused).toBe('');
    expect(world.item('TK-3')).toMatchObject({ followUpOf: 'TK-1', module: 'shelf' });
  });

  it('says that it can take on no further story', () => {
    expect(
      propose(overtaken(), { key: 'TK-1', reconfirm: true, stories: ['ST-1', 'ST-2'] }).refused,
    ).toContain('cannot take on ST-2');
  });

  it('yields a follow-up to take the work out, when its story is withdrawn', () => {
    const world = approved();
    finish(world, 'TK-1');
    world.edit('ST-1', { retired: true });
    expect(propose(world).refused).toBe('');
    expect(world.item('TK-3')).toMatchObject({ followUpOf: 'TK-1', stories: [] });
  });
});

it('answers an inquiry in a turn of its own, which can write nothing', () => {
  const world = approved();
  const ask = (agent: string) =>
    world.apply(
      openInquiry(
        world.project,
        world.feature,
        { text: 'Which days?', client: 'one', agent },
        world.person(),
      ),
    ).id;
  const id = ask('po');
  world.say('Meanwhile, hello.', 'po');
  const { opening, respond } = world.request('po');
  expect([opening.includes('Which days?'), opening.includes('Meanwhile')]).toEqual([true, false]);
  expect(respond(call('write_backlog', { epics: [{ key: 'EP-1', title: 'Mine' }] })).refused).toContain(
    'can write nothing',
  );
  world.respond('po');
  world.respond('po');
  expect(world.project.inquiries[id].answers).toMatchObject([{ by: { id: 'po' }, text: 'Done.' }]);
  expect(world.project.inquiries[ask('ux-designer')]?.agent).toBeUndefined();
});

describe('an inquiry', () => {
  const ask = (world: World) =>
    world.apply(
      openInquiry(
        world.project,
        world.feature,
        { text: '?', client: 'one', agent: 'dev-lead' },
        world.person(),
      ),
    ).id;

  it('is still one when it is retried, and does not keep the next from being asked', () => {
    const world = approved();
    const id = ask(world);
    world.respond('dev-lead', call('read_items', { kind: 'rule' }));
    world.stop('dev-lead');
    const other = world.copy();
    const next = ask(other);
    expect(other.project.inquiries[next].agent).toBe('dev-lead');

    world.retry('dev-lead');
    expect(propose(world).refused).toContain('can write nothing');
    world.respond('dev-lead');
    expect(world.project.inquiries[id].answers).toHaveLength(1);
  });

  it('is left to people by an agent that is waiting for its inputs', () => {
    const world = World.with('backlog');
    world.activate('dev-lead');
    world.start('dev-lead');
    const id = ask(world);
    world.start('dev-lead');
    expect(world.project.inquiries[id].answers).toEqual([]);
  });
});
