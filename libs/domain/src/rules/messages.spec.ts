import { agentStatus, answerForm, retryTurn, sendMessage } from '#domain';
import { call } from '../../../../test/support/small-product.js';
import { World } from '../../../../test/support/world.js';

describe('messages', () => {
  it('start the turn of an idle agent in the same commit', () => {
    expect(new World().say('Hello').types).toEqual(['chat.message', 'turn.started']);
  });

  it('wait, ten at most, and are read together as the next turn', () => {
    const world = new World();
    world.say('Running');
    const queued = Array.from({ length: 10 }, (_, index) => world.say(`Queued ${index}`).id);
    expect(world.say('One too many')).toMatchObject({ code: 'queue_full', events: [] });
    world.respond('criativo');
    expect(world.start('criativo').events[0].payload.promptIds).toEqual(queued);
  });

  it('that do not fit in one turn make the next', () => {
    const world = new World();
    world.say('Running');
    const [first, second] = ['a', 'b'].map((letter) => world.say(letter.repeat(100_000)).id);
    world.respond('criativo');
    expect(world.start('criativo', 150_000).events[0].payload.promptIds).toEqual([first]);
    expect(world.seat().lane.queue.map(({ id }) => id)).toEqual([second]);
  });

  it('that a stopped turn never answered open the next one', () => {
    const world = new World();
    world.say('The first thing');
    world.stop();
    world.say('The second thing');
    expect(world.request('criativo').opening).toMatch(/The first thing\nThe second thing$/);
  });
});

it('retries only a turn that failed or was stopped', () => {
  const world = new World();
  const retry = () => world.apply(retryTurn(world.seat(), world.person())).code;
  expect(retry()).toBe('nothing_to_retry');
  world.say('Hello');
  expect(retry()).toBe('turn_in_progress');
  world.stop();
  expect(retry()).toBeUndefined();
  world.respond('criativo');
  expect(retry()).toBe('nothing_to_retry');
});

it.each([
  ['en', "Waiting for the architect's module map."],
  ['pt-BR', 'Aguardando o mapa de módulos do arquiteto.'],
])('says in %s what is awaited, and ends the turn with no model call', (language, sentence) => {
  const world = new World({ language });
  world.activate('dev-lead');
  const { events, types } = world.start('dev-lead');
  expect(types).toEqual(['turn.started', 'agent.response', 'turn.ended']);
  expect(events[1]).toMatchObject({
    actor: { kind: 'system' },
    payload: { text: expect.stringContaining(sentence) },
  });
  expect(agentStatus(world.project, world.session, 'dev-lead')).toBe('awaiting_input');
});

describe('a form', () => {
  const asked = () => {
    const world = new World();
    const questions = [
      { id: 'days', label: 'How long is a loan?', type: 'select', options: ['A week'] },
      { id: 'fine', label: 'Is there a fine?', type: 'text' },
    ];
    world.respond('criativo', call('ask_questions', { questions }));
    const [formId] = Object.keys(world.session.forms);
    return {
      world,
      answer: (answers, id = formId) => world.apply(answerForm(world.seat(), id, answers, world.person())),
    };
  };

  it('is answered once, and a select takes an answer that it did not list', () => {
    const { world, answer } = asked();
    expect(agentStatus(world.project, world.session, 'criativo')).toBe('awaiting_answer');
    const [message] = answer([{ id: 'days', answer: 'Ten days' }]).events;
    expect(message.payload.text).toBe('How long is a loan?\n→ Ten days\n\nIs there a fine?\n→ —');
    expect(answer([{ id: 'fine', answer: 'No' }]).code).toBe('already_answered');
  });

  it('is no longer waited for once the person writes instead, and can still be answered', () => {
    const { world, answer } = asked();
    world.respond('criativo');
    expect(agentStatus(world.project, world.session, 'criativo')).toBe('idle');
    expect(answer([{ id: 'fine', answer: 'No' }]).code).toBeUndefined();
  });

  it('refuses an unknown form or question', () => {
    const { answer } = asked();
    expect(answer([], 'other').code).toBe('form_not_found');
    expect(answer([{ id: 'colour', answer: 'Red' }])).toMatchObject({
      code: 'invalid_answers',
      detail: expect.stringContaining('days, fine'),
    });
  });

  it("lends a rule the person's answer as a quote, and not the agent's question", () => {
    const { world, answer } = asked();
    answer([{ id: 'days', answer: 'Ten days' }]);
    world.reviseRules(
      { title: 'A', description: 'a', quote: 'ten days' },
      { title: 'B', description: 'b', quote: 'Is there a fine' },
    );
    expect([world.item('BR-1').source, world.item('BR-2').source]).toEqual(['stated', 'assumed']);
  });
});

it("lets no script answer a person's own words", () => {
  const world = new World({ script: [{ text: 'Line one' }, { text: 'Line two' }] });
  expect(world.say('My own idea')).toMatchObject({ code: 'scripted_example', events: [] });
  expect(world.say('Line one').code).toBeUndefined();
  world.reviseRules({ title: 'A', description: 'a' });
  expect([world.click().code, world.say('Line one').code]).toEqual(['scripted_example', 'scripted_example']);
});

it('counts a message with its documents against the limit, and an emoji as one character', () => {
  const send = (text: string, attached: string) => {
    const world = new World();
    return world.apply(
      sendMessage(world.seat(), { text, documents: [{ name: 'a.md', text: attached }] }, world.person()),
    ).code;
  };
  expect([send('🙂'.repeat(99_999), 'a'), send('a'.repeat(99_999), 'ab')]).toEqual([
    undefined,
    'message_too_long',
  ]);
});

it("has the dev lead wait for a second feature's stories, though the project has a map", () => {
  const world = World.with('plan');
  world.openFeature('Fines');
  world.activate('dev-lead');
  expect(world.start('dev-lead').events[1].payload.awaiting).toEqual(['story']);
});
