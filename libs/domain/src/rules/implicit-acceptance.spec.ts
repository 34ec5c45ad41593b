import fc from 'fast-check';
import {
  acceptImplicitly,
  clickThatAccepts,
  declineHandoff,
  offersAwaitingTheRule,
  retryTurn,
} from '#domain';
import { brief } from '../../../../test/support/small-product.js';
import { roster, World } from '../../../../test/support/world.js';

const runRule = (world: World, id: string, members = roster) =>
  world.apply(acceptImplicitly(world.project, id, members, world.newId));

describe('the rule', () => {
  const click = (seq: number, rest = {}) => ({
    eventId: `click-${seq}`,
    seq,
    marked: true,
    validated: true,
    ...rest,
  });
  const born = (seq: number) => ({ eventId: `brief-${seq}`, seq });
  const decide = ({ clicks = [click(1)], briefs = [born(5)], ...offer }) =>
    clickThatAccepts(
      { sessionId: 'here', clicks, briefs } as any,
      {
        fromAgent: 'criativo',
        toAgent: 'po',
        status: 'offered',
        sessionId: 'here',
        manual: false,
        artifactId: 'brief-5',
        seq: 6,
        ...offer,
      } as any,
    )?.eventId;

  it.each([
    ['the first brief after a marked click', {}, 'click-1'],
    ['the latest of two clicks before the offer', { clicks: [click(1), click(3)] }, 'click-3'],
    ['despite a refused click in between', { clicks: [click(1), click(3, { validated: false })] }, 'click-1'],
    ['despite a click after the offer', { clicks: [click(1), click(9)] }, 'click-1'],
    ['despite a brief from before the click', { clicks: [click(3)], briefs: [born(2), born(5)] }, 'click-3'],
  ])('holds for %s', (_, given, expected) => expect(decide(given)).toBe(expected));

  it.each([
    ['an offer to the UX designer', { toAgent: 'ux-designer' }],
    ['an offer from another agent', { fromAgent: 'ux-designer' }],
    ['a manual offer', { manual: true }],
    ['an offer that was decided', { status: 'declined' }],
    ["another session's offer", { sessionId: 'elsewhere' }],
    ['no click', { clicks: [] }],
    ['a click without its marks', { clicks: [click(1, { marked: false })] }],
    ['a refused click', { clicks: [click(1, { validated: false })] }],
    ['a click that came only after the offer', { clicks: [click(9)] }],
    ['the second brief after the click', { briefs: [born(3), born(5)] }],
    ['a brief from before the click', { clicks: [click(5)], briefs: [born(4)], artifactId: 'brief-4' }],
  ])('does not hold for %s', (_, given) => expect(decide(given)).toBeUndefined());
});

describe('when it holds', () => {
  it('accepts as the card does, with the clicker as actor and the click named', () => {
    const world = World.with('rules');
    const click = world.click('founder');
    world.click('colleague');
    world.respond('criativo', brief);
    const rival = world.offer('po');

    const { events } = runRule(world, world.offers()[0].id);
    const credited = {
      actor: { kind: 'user', id: 'founder' },
      payload: { implicito: { via: 'readiness.confirmed', readinessEventId: click.id } },
    };
    expect(events).toMatchObject([
      { type: 'handoff.accepted', ...credited },
      { type: 'agent.activated', ...credited },
      { type: 'handoff.superseded', payload: { handoffId: rival.id } },
    ]);
    expect(world.offers().map(({ toAgent }) => toAgent)).toEqual(['ux-designer']);
  });

  it('leaves an offer that someone already decided, without an error', () => {
    const world = World.with('brief');
    const { id } = world.offerTo('po');
    world.apply(declineHandoff(world.project, world.session, id, world.person()));
    expect(runRule(world, id).events).toEqual([]);
  });

  it('records any other failure once, in its own name, and leaves the card', () => {
    const world = World.with('brief');
    const { id } = world.offerTo('po');
    expect(runRule(world, id, ['criativo']).events).toMatchObject([
      {
        type: 'agent.error',
        actor: { kind: 'system', id: 'aceite-implicito' },
        payload: { origin: 'policy', reason: 'agent_not_on_roster' },
      },
    ]);
    expect(offersAwaitingTheRule(world.project)).toEqual([]);
    expect(world.offerTo('po').id).toBe(id);
  });
});

it('credits, over any sequence of moves, the click whose turn wrote the brief', () => {
  const moves = fc.array(fc.constantFrom('click', 'say', 'answer', 'stop', 'retry', 'rule'), {
    minLength: 10,
    maxLength: 30,
  });
  let acceptances = 0;
  fc.assert(
    fc.property(moves, (sequence) => {
      const world = World.with('rules');
      const clickOfBrief = new Map();
      for (const [index, move] of sequence.entries()) {
        const { turn } = world.seat().lane;
        if (move === 'click') world.click(`person-${index}`);
        if (move === 'say') world.say('More');
        if (move === 'stop') world.stop();
        if (move === 'retry') world.apply(retryTurn(world.seat(), world.person()));
        if (move === 'rule')
          for (const { offer } of offersAwaitingTheRule(world.project)) runRule(world, offer.id);
        if (move === 'answer' && turn && !turn.readinessEventId) world.respond('criativo');
        if (move === 'answer' && turn?.readinessEventId) {
          world.respond('criativo', brief);
          clickOfBrief.set(world.item('BRIEF-1').eventId, turn.readinessEventId);
          expect(offersAwaitingTheRule(world.project)).toHaveLength(1);
        }
      }
      for (const { payload, actor } of world.events('handoff.accepted')) {
        const clickId = clickOfBrief.get(world.project.handoffs[payload.handoffId].artifactId);
        expect(payload.implicito.readinessEventId).toBe(clickId);
        expect(actor).toEqual(world.log.find(({ id }) => id === clickId).actor);
        acceptances++;
      }
      expect(world.events('agent.activated').length).toBeLessThanOrEqual(1);
    }),
    { seed: 2027, numRuns: 150 },
  );
  expect(acceptances).toBeGreaterThan(10);
});
