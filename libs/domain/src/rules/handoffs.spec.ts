import { asActiveAgent, closeSession, declineHandoff, inOpenSession, offerScreen } from '#domain';
import { brief, prototype } from '../../../../test/support/small-product.js';
import { World } from '../../../../test/support/world.js';

const statusOf = (world: World, id: string) => world.project.handoffs[id].status;

describe('accepting', () => {
  it('activates the agent, with the person as the actor of both events', () => {
    const world = World.with('brief');
    const byOwner = { actor: { kind: 'user', id: 'owner' } };
    expect(world.activate('ux-designer').events).toMatchObject([
      { type: 'handoff.accepted', ...byOwner },
      { type: 'agent.activated', ...byOwner, payload: { agent: 'ux-designer' } },
    ]);
  });

  it("supersedes offers to that agent in the feature's other sessions, and in no other feature", () => {
    const world = new World();
    const sameFeature = world.offer('po').id;
    const otherAgent = world.offer('arquiteto').id;
    world.openFeature('Fines');
    const otherFeature = world.offer('po').id;
    world.openSession();
    world.accept(world.offer('po').id);
    expect([sameFeature, otherAgent, otherFeature].map((id) => statusOf(world, id))).toEqual([
      'superseded',
      'offered',
      'offered',
    ]);
  });

  it('gives an active agent a turn, with no second activation or kickoff', () => {
    const world = World.with('backlog');
    expect(world.accept(world.offer('po', { summary: 'Look again' }).id).types).toEqual(['handoff.accepted']);
    const { opening } = world.request('po');
    expect(opening).toContain('Look again');
    expect(opening).not.toContain('kickoff');
  });

  it("passes on a person's note from an offer that it supersedes", () => {
    const world = World.with('brief');
    const { id } = world.offerTo('po');
    world.offer('po', { summary: 'Mind the deposits' });
    world.accept(id);
    expect(world.request('po').opening).toContain('Mind the deposits');
  });

  it('asks for the repository for the architect and the dev lead, and not for the PO', () => {
    expect(World.with('backlog').project.repository.requestedBy).toBeUndefined();
    for (const agent of ['arquiteto', 'dev-lead']) {
      const world = new World();
      const [accepted] = world.activate(agent).events;
      expect(world.project.repository.requestedBy).toBe(accepted.id);
    }
  });

  it('is what lets an agent work, in that session alone', () => {
    const world = World.with('backlog');
    const attempt = () =>
      asActiveAgent(world.project, world.session, 'po', () => ({ events: [] })).refusal?.code;
    expect(attempt()).toBeUndefined();
    world.openSession();
    expect(attempt()).toBe('agent_not_active');
  });
});

it('takes one decision on an offer', () => {
  const world = new World();
  const { id } = world.offer('po');
  const decline = () => world.apply(declineHandoff(world.project, world.session, id, world.person()));
  expect(decline().types).toEqual(['handoff.declined']);
  expect([decline().code, world.accept(id).code]).toEqual(['not_offered', 'not_offered']);
});

it('finds an offer only in its own session', () => {
  const world = new World();
  const { id } = world.offer('po');
  world.openSession();
  expect([world.accept(id).code, world.accept('constructor').code]).toEqual([
    'handoff_not_found',
    'handoff_not_found',
  ]);
});

describe('offering', () => {
  it('again changes nothing', () => {
    const world = new World();
    const { id } = world.offer('po');
    expect(world.offer('po')).toMatchObject({ id, events: [] });
  });

  it('a newer artifact supersedes the pending offer between the same two agents', () => {
    const world = World.with('brief');
    const older = world.offerTo('ux-designer').id;
    const manual = world.offer('ux-designer').id;
    world.respond('criativo');
    world.click();
    world.respond('criativo', brief);
    expect([statusOf(world, older), statusOf(world, manual)]).toEqual(['superseded', 'offered']);
    expect(world.offerTo('ux-designer').artifactId).toBe(world.item('BRIEF-1').eventId);
  });

  it('by hand needs an agent on the roster and a real artifact', () => {
    const world = World.with('brief');
    expect(world.offer('lawyer')).toMatchObject({
      code: 'agent_not_found',
      detail: expect.stringContaining('dev-lead'),
    });
    expect(world.offer('po', { artifactId: 'nothing' }).code).toBe('artifact_not_found');
    expect(world.offer('arquiteto', { artifactId: world.item('BRIEF-1').eventId }).code).toBeUndefined();
  });
});

it('closing a session cancels its turns, supersedes what was pending, and refuses later commands', () => {
  const world = World.with('plan');
  world.say('Running');
  world.say('Queued');
  const { types } = world.apply(closeSession(world.project, world.session, world.person()));
  expect(types).toEqual(['turn.ended', 'handoff.superseded', 'proposed_action.superseded', 'session.closed']);
  expect(world.seat().lane.queue).toEqual([]);
  expect(inOpenSession(world.project, world.sessionId, () => ({ events: [] })).refusal.code).toBe(
    'session_closed',
  );
});

it('takes a corrected order for the web designer in place of the first, and a repeated one as that one', () => {
  const world = World.with('brief');
  world.activate('ux-designer');
  world.respond('ux-designer', prototype);
  const order = (page: string) =>
    world.apply(
      offerScreen(
        world.project,
        world.session,
        { site: 'shop', screen: 'loan', page },
        ['shop'],
        world.person(),
      ),
    ).types;
  expect([order('/lons'), order('/lons'), order('/loans')]).toEqual([
    ['handoff.offered'],
    [],
    ['handoff.superseded', 'handoff.offered'],
  ]);
});
