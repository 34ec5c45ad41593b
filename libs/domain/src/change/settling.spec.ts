import fc from 'fast-check';
import {
  changesToAdvance,
  closeSession,
  declineHandoff,
  denyAction,
  finishTask,
  isFinished,
  liveItems,
  openChange,
  openInquiry,
  openSessions,
  pendingOfferTo,
  planAction,
  stepStatus,
  traceOf,
  updateOrder,
  workOf,
} from '#domain';
import { cooperativeCalls } from '../../../../test/support/cooperative-model.js';
import * as product from '../../../../test/support/small-product.js';
import { World } from '../../../../test/support/world.js';

const { call, offer, rule, story, task } = product;
const question = call('ask_questions', { questions: [{ id: 'why', label: 'Why?', type: 'text' }] });

/** Two planned features that share a rule, a module and a decision. */
function twoFeatures() {
  const world = World.with('plan');
  const play = (agent: string, ...calls: any[]) => expect(world.respond(agent, ...calls).refused).toBe('');
  world.approve();
  world.activate('ux-designer');
  play('ux-designer', product.prototype);
  const decision = { title: 'One', context: 'c', decision: 'd', consequences: 'e', alternatives: [] };
  play('arquiteto', call('record_decision', { ...decision, rules: ['BR-2'] }), offer);

  world.openFeature('Deposits');
  world.reviseRules({ key: 'BR-2', reconfirm: true }, rule('Deposits'));
  world.click();
  play('criativo', product.brief);
  world.activate('po');
  play(
    'po',
    call('write_backlog', { epics: [{ title: 'Pay', stories: [story('pay', ['BR-2', 'BR-3'])] }] }),
    offer,
  );
  world.activate('arquiteto');
  play('arquiteto', call('create_module_map', { modules: [{ name: 'loans', stories: ['ST-3'] }] }), offer);
  world.activate('dev-lead');
  play('dev-lead', call('propose_execution_plan', { summary: 'One', tasks: [task('c', ['ST-3'])] }));
  world.approve();
  return world;
}

/** People, and the services that do each job once, as the queue of tickets has it. */
function play(world: World) {
  const jobsRun = new Set<string>();
  const pick = <T>(all: T[], number: number) => all[number % all.length];
  const ofType = (type: string) => Object.values(world.project.items).filter((item) => item.type === type);
  const change = () => openChange(world.project, world.feature.id);
  const active = (number: number) => pick(Object.keys(world.session.lanes), number);
  const atWork = (number: number) => {
    const agent = change()?.steps.at(-1).agent;
    return world.session.lanes[agent] ? agent : active(number);
  };
  const enter = (featureId: string) =>
    (world.sessionId =
      openSessions(world.project, featureId).at(-1)?.sessionId ?? world.openSession(featureId));

  /** One piece of the team's work in this feature. False when there is none. */
  function work(number: number): boolean {
    for (const agent of updateOrder) {
      const due = changesToAdvance(world.project, agent).find(
        ({ featureId }) => featureId === world.feature.id,
      );
      if (due && !jobsRun.has(due.occasion)) return !!jobsRun.add(due.occasion) && !!world.passOn();
      const lane = world.session.lanes[agent];
      if (!lane?.turn && lane?.queue.length > 0) return !!world.start(agent);
      if (!lane?.turn) continue;
      const { update, readinessEventId, owesArtifact, prompts } = lane.turn;
      const writes = update !== undefined || readinessEventId !== undefined;
      if (!writes && owesArtifact && agent === 'ux-designer')
        return !!world.respond(agent, product.prototype);
      const canAsk = !['ux-designer', 'dev-lead'].includes(agent) && prompts.at(-1)?.kind !== 'inquiry';
      if (canAsk && (writes ? number === 0 : owesArtifact || number % 2 === 0))
        return !!world.respond(agent, question);
      const hasWork = readinessEventId || (writes && workOf(world.project, world.feature, agent).length > 0);
      const { refused } = world.respond(
        agent,
        ...(hasWork ? cooperativeCalls(world, agent, number % 2 === 0) : []),
      );
      // Only what a person did behind its back may stand in its way, and the refusal shows it that.
      expect(refused).toMatch(/^$|you had not seen/);
      return true;
    }
    return false;
  }

  const onPlan = (decide: (id: string) => unknown) => {
    const action = planAction(world.project, world.feature);
    if (action) decide(action.id);
  };
  const onOffer = (number: number, decide: (id: string) => unknown) => {
    const offers = world.offers().filter(({ sessionId }) => sessionId === world.sessionId);
    if (offers.length > 0) decide(pick(offers, number).id);
  };
  const flip = (item: any, field: string) => world.edit(item.key, { [field]: !item[field] });
  const actions: Record<string, (number: number) => unknown> = {
    work: (n) => [work(n), work(n), work(n)],
    apply: (n) => [world.applyChange(), work(n)],
    rewordRule: (n) => world.edit(pick(ofType('rule'), n).key, { description: `Said ${n % 3}.` }),
    rewordStory: (n) => world.edit(pick(ofType('story'), n).key, { description: `Said ${n % 3}.` }),
    withdrawRule: (n) => flip(pick(ofType('rule').slice(1), n), 'retired'),
    withdrawStory: (n) => flip(pick(ofType('story'), n), 'retired'),
    putOff: (n) => flip(pick(ofType('story'), n), 'later'),
    say: (n) => world.say('Hello.', atWork(n)),
    stop: (n) => world.stop(atWork(n)),
    retry: (n) => world.retry(atWork(n)),
    click: () => world.click(),
    inquire: (n) =>
      world.apply(
        openInquiry(
          world.project,
          world.feature,
          { text: '?', client: 'c', agent: atWork(n) },
          world.person(),
        ),
      ),
    accept: (n) => onOffer(n, world.accept),
    decline: (n) =>
      onOffer(n, (id) => world.apply(declineHandoff(world.project, world.session, id, world.person()))),
    approve: () => onPlan(world.approve),
    deny: () =>
      onPlan((id) => world.apply(denyAction(world.project, world.session, id, 'No.', world.person()))),
    finish: (n) =>
      world.apply(
        finishTask(
          world.project,
          pick(ofType('task'), n).key,
          { commit: 'abc1234' },
          new Date(0),
          world.person(),
        ),
      ),
    close: () => [
      world.apply(closeSession(world.project, world.session, world.person())),
      enter(world.feature.id),
    ],
    otherFeature: (n) => enter(pick(Object.keys(world.project.features), n)),
  };

  /** The person does only what the change's own status asks for. Returns how often they had to apply it. */
  function settle(featureId: string): number {
    enter(featureId);
    let applied = 0;
    for (let moves = 0; moves < 200; moves++) {
      if (work(1)) continue;
      if (!change()) {
        if (world.applyChange().code === 'nothing_to_apply') return applied;
        applied += 1;
        continue;
      }
      const { agent } = change().steps.at(-1);
      const status = stepStatus(world.project, change());
      if (status === 'awaiting_handoff') world.accept(pendingOfferTo(world.project, featureId, agent).id);
      else if (status === 'interrupted') expect(world.retry(agent).code).toBeUndefined();
      else if (status === 'awaiting_answer') world.say('Because.', agent);
      else throw new Error(`The change is stuck at ${agent}: ${status}`);
    }
    throw new Error('The change does not end');
  }
  return { actions, settle };
}

it('ends with nothing stale or uncovered, whatever people do in the middle of a change', () => {
  const base = twoFeatures();
  const names = [...Object.keys(play(base).actions), 'work', 'work', 'work', 'apply', 'apply', 'finish'];
  const seen = new Set<string>();
  fc.assert(
    fc.property(
      fc.array(fc.tuple(fc.constantFrom(...names), fc.nat(11)), { maxLength: 40, size: 'max' }),
      (steps) => {
        const world = base.copy();
        const { actions, settle } = play(world);
        for (const [name, number] of steps) actions[name](number);
        const built = Object.keys(world.project.progress.done).map((key) => [
          key,
          world.item(key).description,
        ]);

        // The first feature may revise a decision that the second's plan rests on, so it goes first.
        for (const featureId of Object.keys(world.project.features))
          expect(settle(featureId)).toBeLessThan(2);
        const { stale, atRisk, uncovered } = traceOf(world.project);
        expect([...stale, ...atRisk, ...uncovered]).toEqual([]);
        expect(built.map(([key]) => [key, !world.item(key).retired && world.item(key).description])).toEqual(
          built,
        );
        for (const feature of Object.values(world.project.features)) {
          const owed = liveItems(world.project, feature, 'task').flatMap(({ key, followUpOf, stories }) =>
            followUpOf && !isFinished(world.project, key)
              ? stories.map((each) => `${followUpOf} ${each}`)
              : [],
          );
          expect(owed).toEqual([...new Set(owed)]);
          if (owed.length > 0) seen.add('follow-up');
        }
        for (const { type, payload } of world.log) seen.add(`${type} ${payload.outcome ?? payload.cause}`);
      },
    ),
    { seed: 5, numRuns: 30 },
  );
  expect([...seen]).toEqual(
    expect.arrayContaining([
      'follow-up',
      'change.ended stopped',
      'turn.started retry',
      'turn.started inquiry',
    ]),
  );
});
