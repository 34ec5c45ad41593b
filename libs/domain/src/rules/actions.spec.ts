import { agentStatus, approveAction, denyAction, stageOf } from '#domain';
import { brief, call, module, offer, plan, story } from '../../../../test/support/small-product.js';
import { World } from '../../../../test/support/world.js';

const newest = (world: World) => Object.values(world.project.actions).at(-1).id;
const approve = (world: World, id = newest(world)) =>
  world.apply(approveAction(world.project, world.session, id, world.person()));
const deny = (world: World, reason: string) =>
  world.apply(denyAction(world.project, world.session, newest(world), reason, world.person()));
const samePlan = call('propose_execution_plan', { summary: 'Again', tasks: [] });
const status = (world: World) => agentStatus(world.project, world.session, 'dev-lead');
const reviseStory = (world: World, change: object) =>
  world.respond('po', call('write_backlog', { epics: [{ key: 'EP-1', stories: [change] }] }));

it('suspends on a proposed plan, holding no turn, and can still be spoken to', () => {
  const world = World.with('plan');
  expect([status(world), world.seat('dev-lead').lane.turn]).toEqual(['awaiting_approval', undefined]);
  world.respond('dev-lead');
  expect(status(world)).toBe('awaiting_approval');
});

it('takes one decision', () => {
  const world = World.with('plan');
  expect(approve(world).types).toEqual(['proposed_action.approved']);
  expect([approve(world).code, deny(world, 'No').code]).toEqual(['not_pending', 'not_pending']);
});

it('resumes the dev lead with the reason for a denial', () => {
  const world = World.with('plan');
  deny(world, 'Returns come first');
  expect(world.request('dev-lead').opening).toContain('Returns come first');
});

it("supersedes the feature's pending plan with a newer one", () => {
  const world = World.with('plan');
  const older = newest(world);
  world.respond('dev-lead', samePlan);
  expect([approve(world, older).code, approve(world).code]).toEqual(['not_pending', undefined]);
});

describe('a plan is stale', () => {
  it.each<[string, (world: World) => unknown]>([
    ['ST-1', (world) => reviseStory(world, { key: 'ST-1', description: 'Otherwise.' })],
    ['ST-2', (world) => reviseStory(world, { key: 'ST-2', retired: true })],
    ['ST-3', (world) => reviseStory(world, story('renew', ['BR-1']))],
    [
      'fines',
      (world) => world.respond('arquiteto', call('create_module_map', { modules: [module('fines')] })),
    ],
    [
      'IMAGE',
      (world) =>
        world.respond('arquiteto', call('choose_project_image', { image: 'node:22', rationale: 'r' })),
    ],
    ['BR-1', (world) => world.reviseRules({ key: 'BR-1', description: 'Two weeks.' })],
    [
      'loans',
      (world) =>
        world.respond(
          'arquiteto',
          call('create_module_map', { modules: [module('loans', { stack: 'Go' })] }),
        ),
    ],
  ])('after a change to %s', (name, change) => {
    const world = World.with('plan');
    change(world);
    expect(approve(world)).toMatchObject({ code: 'stale_plan', detail: expect.stringContaining(name) });
  });

  it('when its input changed while the model was writing it, until it is proposed again', () => {
    const world = World.with('map');
    world.activate('dev-lead');
    const inFlight = world.request('dev-lead');
    reviseStory(world, { key: 'ST-1', description: 'Otherwise.' });
    inFlight.respond(plan);
    expect(approve(world).code).toBe('stale_plan');
    world.respond('dev-lead', samePlan);
    expect(approve(world).code).toBeUndefined();
  });

  it('after one of its stories is put off, until it is proposed again', () => {
    const world = World.with('plan');
    world.edit('ST-2', { later: true });
    expect(approve(world).code).toBe('stale_plan');
    world.respond(
      'dev-lead',
      call('propose_execution_plan', { summary: 'Less', tasks: [{ key: 'TK-2', retired: true }] }),
    );
    expect(approve(world).code).toBeUndefined();
  });

  it('but not after a new title, a new priority or a story for later', () => {
    const world = World.with('plan');
    reviseStory(world, { key: 'ST-1', title: 'Take a tool home', priority: 3 });
    reviseStory(world, story('renew', ['BR-1'], { later: true }));
    expect(approve(world).code).toBeUndefined();
  });
});

it("follows a feature's stage", () => {
  const stage = (world: World) => stageOf(world.project, world.feature);
  const stages = (['rules', 'backlog', 'map', 'plan'] as const).map((last) => stage(World.with(last)));
  expect(stages).toEqual(['discovery', 'definition', 'planning', 'approval']);
  const world = World.with('plan');
  approve(world);
  expect(stage(world)).toBe('approved');
});

it.each([
  ['its tasks are in', 'loans', 'stale_plan'],
  ['it does no work in', 'members', undefined],
])('judges a plan when another feature rewords a module that %s', (_, name, code) => {
  const world = World.with('map');
  world.respond('arquiteto', call('create_module_map', { modules: [module('members')] }));
  world.activate('dev-lead');
  world.respond('dev-lead', plan);
  const [first, action] = [world.sessionId, newest(world)];

  world.openFeature('Fines');
  world.say('Fines too.');
  world.reviseRules({ key: 'BR-2', reconfirm: true });
  world.click();
  world.respond('criativo', brief);
  world.activate('po');
  world.respond(
    'po',
    call('write_backlog', { epics: [{ title: 'Fines', stories: [story('pay', ['BR-2'])] }] }),
    offer,
  );
  world.activate('arquiteto');
  const reworded = { name, responsibility: 'Also fines', stories: ['ST-3'] };
  expect(world.respond('arquiteto', call('create_module_map', { modules: [reworded] })).refused).toBe('');
  world.sessionId = first;
  expect(approve(world, action).code).toBe(code);
});
