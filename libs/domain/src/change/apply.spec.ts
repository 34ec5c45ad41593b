import {
  changesToAdvance,
  closeSession,
  declineHandoff,
  openChange,
  openInquiry,
  stepStatus,
  traceOf,
  updateOrder,
} from '#domain';
import { assignedIn } from '../../../../test/support/large-product.js';
import { call, map, offer, story, prototypeInput, screen } from '../../../../test/support/small-product.js';
import { World } from '../../../../test/support/world.js';

const stories = (...revised: object[]) =>
  call('write_backlog', { epics: [{ key: 'EP-1', stories: revised }] });
const sameBrief = call('write_brief', {});
const question = call('ask_questions', { questions: [{ id: 'why', label: 'Why?', type: 'text' }] });
const status = (world: World) => {
  const change = openChange(world.project, world.feature.id);
  return change && `${change.steps.at(-1).agent} ${stepStatus(world.project, change)}`;
};

/** BR-1 has changed, and the change has reached the PO. */
function atThePo(world = World.with('plan')) {
  world.edit('BR-1', { description: 'Ten days.' });
  world.applyChange();
  world.respond('criativo', sameBrief);
  world.passOn();
  return world;
}

it('lets the UX designer go before the PO, whose stories cite its screens', () => {
  expect(updateOrder).toEqual(['criativo', 'ux-designer', 'po', 'arquiteto', 'dev-lead']);
});

it('gives each agent its own stale items in turn, and leaves one plan to approve and no other card', () => {
  const world = atThePo();
  const assigned = (agent: string) => assignedIn(world.request(agent).opening);
  expect(assigned('po')).toEqual({ story: ['ST-1'] });
  expect(world.applyChange().code).toBe('change_in_progress');
  world.respond('po', stories({ key: 'ST-1', description: 'Borrow for ten days.' }), offer);
  expect(changesToAdvance(world.project, 'po')).toHaveLength(1);
  world.passOn();

  expect(assigned('arquiteto')).toEqual({ module: ['loans'] });
  world.respond(
    'arquiteto',
    call('create_module_map', { modules: [{ name: 'loans', reconfirm: true }] }),
    offer,
  );
  world.passOn();
  expect(assigned('dev-lead')).toEqual({ task: ['TK-1'], plan: ['PLAN-1'] });
  world.respond(
    'dev-lead',
    call('propose_execution_plan', { summary: 'Again', tasks: [{ key: 'TK-1', reconfirm: true }] }),
  );
  expect(world.passOn().types.at(-1)).toBe('change.ended');

  expect(traceOf(world.project)).toMatchObject({ stale: new Map(), atRisk: new Set() });
  expect(world.offers().map(({ toAgent }) => toAgent)).toEqual(['ux-designer']);
  expect([world.item('ST-2').version, world.item('TK-2').version]).toEqual([1, 1]);
  expect(Object.values(world.project.changes)[0].versions).toEqual(
    Object.fromEntries(
      ['BR-1', 'BRIEF-1', 'ST-1', 'BACKLOG-1', 'MAP', 'PLAN-1'].map((key) => [key, { from: 1, to: 2 }]),
    ),
  );
  expect([world.approve().code, world.applyChange().code]).toEqual([undefined, 'nothing_to_apply']);
});

it('refuses to reword what the update is not about, unless the person asks in the same turn', () => {
  const world = atThePo();
  const asked = world.copy();
  const both = stories({ key: 'ST-1', reconfirm: true }, { key: 'ST-2', description: 'Better words.' });
  expect(world.respond('po', both).refused).toContain('ST-2 is not part of this update');
  asked.say('And reword ST-2.', 'po');
  expect(asked.respond('po', both).refused).toBe('');
});

it('carries a new rule into the brief and on to a story, and no further than the work has got', () => {
  const world = World.with('backlog');
  world.reviseRules({ title: 'Deposits', description: 'Power tools need one.' });
  world.applyChange();
  world.respond('criativo', sameBrief);
  world.passOn();
  expect(assignedIn(world.request('po').opening)).toEqual({ rule: ['BR-3'] });
  expect(
    world.respond(
      'po',
      stories(story('pay', ['BR-3']), {
        key: 'ST-2',
        rules: ['BR-2', 'BR-3'],
        description: 'And get it back.',
      }),
    ).refused,
  ).toBe('');
  world.respond('po');
  expect(world.passOn().types).toEqual(['change.ended']);
});

it('reminds an update of what is left, fails it if it wrote nothing, and goes on after a retry', () => {
  const world = atThePo();
  world.respond('po');
  expect(world.events('transcript.appended').at(-1).payload.messages.at(-1).content[0].text).toContain(
    'story ST-1: BR-1 changed',
  );
  expect(world.respond('po').events.find(({ type }) => type === 'agent.error').payload.reason).toBe(
    'no_artifact',
  );
  expect([status(world), world.passOn().types]).toEqual(['po interrupted', []]);

  world.retry('po');
  world.respond('po', stories({ key: 'ST-1', reconfirm: true }));
  world.respond('po');
  world.passOn();
  expect(status(world)).toBe('dev-lead working');
});

it('waits for the answers to a question, and takes the update on in the turn that reads them', () => {
  const world = World.with('brief');
  world.edit('BR-1', { description: 'Ten days.' });
  world.applyChange();
  world.respond('criativo', question);
  expect(status(world)).toBe('criativo awaiting_answer');
  world.say('Because.');
  expect(world.respond('criativo', sameBrief).refused).toBe('');
  expect(world.passOn().types).toEqual(['change.ended']);
});

it('does not wait for a form that was left open before the update', () => {
  const world = World.with('backlog');
  world.respond('criativo', question);
  expect(status(atThePo(world))).toBe('po working');
});

describe('an update that is cut into', () => {
  const inquire = (world: World, agent: string) =>
    world.apply(openInquiry(world.project, world.feature, { text: '?', client: 'c', agent }, world.person()));

  it('goes on with what the person says after Stop', () => {
    const world = atThePo();
    world.start('po');
    world.stop('po');
    world.say('Keep it short.', 'po');
    expect(assignedIn(world.request('po').opening)).toEqual({ story: ['ST-1'] });
  });

  it('is not passed over for an inquiry that waited behind it when it failed', () => {
    const world = atThePo();
    world.start('po');
    inquire(world, 'po');
    world.stop('po');
    expect([status(world), world.retry('po').code]).toEqual(['po interrupted', undefined]);
  });

  it('is not held up by an inquiry that fails after it', () => {
    const world = atThePo();
    inquire(world, 'po');
    world.respond('po', stories({ key: 'ST-1', reconfirm: true }), offer);
    world.start('po');
    world.stop('po');
    expect(status(world)).toBe('po finished');
  });

  it('takes its answers after an inquiry has come between', () => {
    const world = World.with('brief');
    world.edit('BR-1', { description: 'Ten days.' });
    world.applyChange();
    world.respond('criativo', question);
    inquire(world, 'criativo');
    world.respond('criativo');
    world.say('Because.');
    expect(world.respond('criativo', sameBrief).refused).toBe('');
  });

  it('can be retried when every story is withdrawn', () => {
    const world = World.with('map');
    for (const key of ['ST-1', 'ST-2', 'BR-1', 'BR-2']) world.edit(key, { retired: true });
    world.applyChange();
    world.respond('criativo', sameBrief);
    world.passOn();
    world.start('arquiteto');
    world.stop('arquiteto');
    expect(world.retry('arquiteto').types).toEqual(['turn.started']);
  });
});

it('leaves its card to an agent who is active but has not begun', () => {
  const world = World.with('backlog');
  world.activate('dev-lead');
  world.start('dev-lead');
  world.activate('arquiteto');
  world.respond('arquiteto', map, offer);
  world.edit('ST-1', { description: 'Ten days.' });
  world.applyChange();
  world.respond(
    'arquiteto',
    call('create_module_map', { modules: [{ name: 'loans', reconfirm: true }] }),
    offer,
  );
  world.passOn();
  expect(world.offerTo('dev-lead').offered).toEqual({ key: 'MAP', version: 2 });
});

it('lets the dev lead reword the tasks that a rule or a decision reaches through the plan, and no others', () => {
  const reword = (world: World, key: string) =>
    world.respond(
      'dev-lead',
      call('propose_execution_plan', { summary: 'Again', tasks: [{ key, description: 'Otherwise.' }] }),
    ).refused;
  const world = atThePo();
  world.respond('po', stories({ key: 'ST-1', reconfirm: true }), offer);
  world.passOn();
  expect(reword(world, 'TK-2')).toContain('TK-2 is not part of this update');
  expect(reword(world, 'TK-1')).toBe('');
  world.passOn();

  const decision = { title: 'Postgres', context: 'c', decision: 'd', consequences: 'e', alternatives: [] };
  world.respond('arquiteto', call('record_decision', decision));
  world.applyChange();
  expect(world.request('dev-lead').opening).toContain('plan PLAN-1: ADR-1 is new');
  expect(reword(world, 'TK-2')).toBe('');
});

describe('with every session closed', () => {
  function awaitingThePo() {
    const world = World.with('plan');
    world.apply(closeSession(world.project, world.session, world.person()));
    world.edit('BR-1', { description: 'Ten days.' });
    world.applyChange();
    world.sessionId = Object.keys(world.project.sessions).at(-1);
    world.respond('criativo', sameBrief);
    world.passOn();
    expect(status(world)).toBe('po awaiting_handoff');
    return world;
  }

  it('opens one, and lets each agent in by a handoff, for its update and with no kickoff', () => {
    const world = awaitingThePo();
    world.activate('po');
    const { opening, respond } = world.request('po');
    expect([assignedIn(opening), opening.includes('kickoff')]).toEqual([{ story: ['ST-1'] }, false]);
    respond(stories({ key: 'ST-1', reconfirm: true }));
    world.respond('po');
    expect(world.passOn().types).toEqual(['handoff.offered', 'change.assigned']);
    expect(world.offerTo('dev-lead').manual).toBe(true);
  });

  it('does not make an agent start again whose update was mended while it waited', () => {
    const world = awaitingThePo();
    world.edit('ST-1', { reconfirm: true });
    world.activate('po');
    world.respond('po');
    world.say('Thanks.', 'po');
    expect(world.seat('po').lane.turn.owesArtifact).toBe(false);
  });

  it('passes over an agent whose handoff is declined', () => {
    const world = awaitingThePo();
    world.apply(declineHandoff(world.project, world.session, world.offerTo('po').id, world.person()));
    expect(changesToAdvance(world.project, 'po')).toHaveLength(1);
    world.passOn();
    expect(status(world)).toBe('dev-lead awaiting_handoff');
  });

  it.each([
    ['partial', 'an agent was passed over', false],
    ['done', 'that agent was let in after applying again', true],
  ])('ends as %s when %s', (outcome, _, isLetIn) => {
    const world = awaitingThePo();
    const decline = (agent: string) =>
      world.apply(declineHandoff(world.project, world.session, world.offerTo(agent).id, world.person()));
    decline('po');
    world.passOn();
    if (isLetIn) {
      world.applyChange();
      world.activate('po');
      world.respond('po', stories({ key: 'ST-1', reconfirm: true }));
      world.respond('po');
      world.passOn();
    }
    world.activate('dev-lead');
    world.respond(
      'dev-lead',
      call('propose_execution_plan', { summary: 'Again', tasks: [{ key: 'TK-1', reconfirm: true }] }),
    );
    expect(world.passOn().events.at(-1).payload.outcome).toBe(outcome);
  });

  it('stops when the session that it waits in is closed', () => {
    const world = awaitingThePo();
    world.apply(closeSession(world.project, world.session, world.person()));
    expect(Object.values(world.project.changes).map(({ outcome }) => outcome)).toEqual(['stopped']);
  });
});

it('calls no model for an update whose items a person has mended meanwhile', () => {
  const world = atThePo();
  world.edit('ST-1', { reconfirm: true });
  expect(world.start('po').types).toEqual(['turn.started', 'turn.ended']);
  expect(status(world)).toBe('po finished');
});

it('opens an update with its stale stories, their rules and their epic, where little else fits', () => {
  const world = World.with('backlog');
  const screens = Array.from({ length: 30 }, (_, index) => screen(`s${index}`, `s${(index + 1) % 30}`));
  const telas = screens.map((each) => ({ ...each, html: each.html + `<p>${'Words. '.repeat(300)}</p>` }));
  const jornadas = [{ title: 'Look', persona: 'Member', steps: [{ screen: 's0', action: 'Look' }] }];
  world.activate('ux-designer');
  world.respond(
    'ux-designer',
    call('propose_prototype', { ...prototypeInput, jornadas, prototipo: { telas } }),
  );

  const { compaction, respond } = atThePo(world).request('po', {
    model: 'another',
    contextTokens: 20_000,
    maxOutputTokens: 4_000,
  });
  expect([compaction, respond(stories({ key: 'ST-1', reconfirm: true })).refused]).toEqual([
    'setup_changed',
    '',
  ]);
});

it("opens the designer's update with the prototype itself, where not every rule fits", () => {
  const world = World.with('brief');
  world.reviseRules(
    ...Array.from({ length: 200 }, (_, index) => ({
      title: `Rule ${index}`,
      description: 'Words. '.repeat(30),
    })),
  );
  world.activate('ux-designer');
  world.respond('ux-designer', call('propose_prototype', prototypeInput));
  const { respond } = atThePo(world).request('ux-designer', {
    model: 'another',
    contextTokens: 24_000,
    maxOutputTokens: 4_000,
  });
  expect(
    respond(call('propose_prototype', { prototipo: { telas: [{ id: 'loan', reconfirm: true }] } })).refused,
  ).toBe('');
});
