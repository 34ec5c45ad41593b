import { retryTurn } from '#domain';
import { brief, call, rule, rules } from '../../../../test/support/small-product.js';
import { World } from '../../../../test/support/world.js';

const marks = { necessidadeValidada: true, aceiteImplicitoDoPo: true };

describe('the click is recorded first', () => {
  it('by the person, with both marks', () => {
    const [click] = World.with('rules').click('founder').events;
    expect(click).toMatchObject({ type: 'readiness.confirmed', actor: { kind: 'user', id: 'founder' } });
    expect(click.payload).toEqual(marks);
  });

  it('even when the turn is refused', () => {
    expect(new World().click().events).toMatchObject([{ type: 'readiness.confirmed', payload: marks }]);
  });
});

describe('Criativo refuses the turn', () => {
  it('in the middle of another', () => {
    const world = World.with('rules');
    world.say('One more thing');
    expect(world.click()).toMatchObject({ code: 'turn_in_progress', types: ['readiness.confirmed'] });
  });

  it('while a message waits for its turn', () => {
    const world = World.with('rules');
    world.say('First');
    world.say('Second');
    world.respond('criativo');
    expect(world.click().code).toBe('turn_in_progress');
  });

  it('with no rule, a retired one, or only an open question', () => {
    const world = new World();
    expect(world.click().code).toBe('no_business_rule');
    world.reviseRules(rule('Gone'), rule('Open', { kind: 'question' }));
    world.reviseRules({ key: 'BR-1', retired: true });
    expect(world.click().code).toBe('no_business_rule');
  });

  it("with only another feature's rules", () => {
    const world = World.with('rules');
    world.openFeature('Fines');
    expect(world.click().code).toBe('no_business_rule');
  });

  it('when nothing has changed since the brief', () => {
    expect(World.with('brief').click().code).toBe('already_ready');
  });
});

describe('Criativo takes the turn again', () => {
  it('after a message to it', () => {
    const world = World.with('brief');
    world.respond('criativo');
    expect(world.click().code).toBeUndefined();
  });

  it('after a message that was queued while the brief was written', () => {
    const world = World.with('rules');
    world.click();
    world.say('Wait, also this');
    world.respond('criativo', brief);
    world.respond('criativo');
    expect(world.click().code).toBeUndefined();
  });

  it('after a rule changed in another session', () => {
    const world = World.with('brief');
    const first = world.sessionId;
    world.openSession();
    world.reviseRules({ key: 'BR-1', description: 'Two weeks.' });
    world.sessionId = first;
    expect(world.click().code).toBeUndefined();
  });

  it('but not after a message to another agent', () => {
    const world = World.with('backlog');
    world.respond('po');
    expect(world.click().code).toBe('already_ready');
  });
});

it('validates the need in the same commit as the click and the start of the turn', () => {
  const { events, types } = World.with('rules').click('founder');
  expect(types).toEqual(['readiness.confirmed', 'turn.started', 'necessity.validated']);
  expect(events[2].actor).toEqual({ kind: 'user', id: 'founder' });
  expect(events[2].payload).toEqual({
    productBriefId: null,
    via: 'readiness.confirmed',
    readinessEventId: events[0].id,
  });
});

describe('the readiness turn', () => {
  it('writes the brief, with the rules that code adds, and both offers in one commit', () => {
    const world = World.with('rules');
    world.click();
    const { events, written } = world.respond('criativo', brief);
    expect(written).toEqual(['artifact.product_brief', 'handoff.offered', 'handoff.offered']);
    expect(events[0].payload.links).toEqual([
      { key: 'BR-1', version: 1 },
      { key: 'BR-2', version: 1 },
    ]);
    expect(world.offers().map(({ toAgent, artifactId }) => [toAgent, artifactId])).toEqual([
      ['po', events[0].id],
      ['ux-designer', events[0].id],
    ]);
  });

  it('allows no other write', () => {
    const world = World.with('rules');
    world.click();
    const { refused, written } = world.respond(
      'criativo',
      call('record_rules', { rules: [rule('Late')] }),
      brief,
    );
    expect(refused).toContain('write_brief');
    expect(written).toEqual(['artifact.product_brief', 'handoff.offered', 'handoff.offered']);
  });

  it('is the only turn that may write the brief, or a draft of it', () => {
    const world = new World();
    const draft = call('write_brief', { ...(brief.input as object), more: true });
    expect(world.respond('criativo', rules, brief, draft).written).toEqual([
      'artifact.business_rule',
      'artifact.business_rule',
    ]);
  });

  it.each(['stopped', 'failed'])('writes nothing when %s, and a retry keeps its click', (how) => {
    const world = World.with('rules');
    const click = world.click();
    if (how === 'stopped') world.stop();
    else while (world.seat().lane.turn) world.respond('criativo');
    expect([world.item('BRIEF-1'), world.offers()]).toEqual([undefined, []]);

    const [started] = world.apply(retryTurn(world.seat(), world.person())).events;
    expect(started.payload).toMatchObject({ readinessEventId: click.id, owesArtifact: true });
    expect(world.respond('criativo', brief).refused).toBe('');
  });

  it('does not lend its click to a later message', () => {
    const world = World.with('rules');
    world.click();
    world.stop();
    world.say('On second thoughts');
    expect(world.respond('criativo', brief).written).toEqual([]);
  });
});
