import { sendMessage } from '#domain';
import { call, rule } from '../../../../test/support/small-product.js';
import { World } from '../../../../test/support/world.js';

it("finds a quote in the person's messages whatever its case and spacing, and names the message", () => {
  const world = new World();
  const { id } = world.say('Members borrow\r\n tools for a week.');
  world.reviseRules(rule('A week', { quote: 'BORROW TOOLS  for a week' }));
  expect(world.item('BR-1')).toMatchObject({ source: 'stated', messageId: id, kind: 'rule' });
});

it('finds a quote whose typographic apostrophes and dashes the model straightened', () => {
  const world = new World();
  world.say('We don’t lend “big” tools – ever.');
  world.reviseRules(rule('No big tools', { quote: `don't lend "big" tools - ever` }));
  expect(world.item('BR-1').source).toBe('stated');
});

it('marks a rule as assumed with no quote, or one that the person never said, and keeps no such quote', () => {
  const world = new World();
  world.say('Members borrow tools.');
  const { texts } = world.reviseRules(rule('A'), rule('B', { quote: 'for a month' }));
  expect([world.item('BR-1').source, world.item('BR-2').source, world.item('BR-2').quote]).toEqual([
    'assumed',
    'assumed',
    undefined,
  ]);
  expect(texts[0]).toContain('BR-1, BR-2');
});

it("does not take the agent's own words for the person's", () => {
  const world = World.with('rules');
  world.reviseRules(rule('Echo', { quote: 'Done.' }));
  expect(world.item('BR-3').source).toBe('assumed');
});

it('keeps the source under a new title, and drops it under a new description', () => {
  const world = World.with('rules');
  world.reviseRules({ key: 'BR-1', title: 'Seven days' });
  expect(world.item('BR-1').source).toBe('stated');
  world.reviseRules({ key: 'BR-1', description: 'A month.' });
  expect(world.item('BR-1').source).toBe('assumed');
  expect([world.item('BR-1').quote, world.item('BR-1').messageId]).toEqual([undefined, undefined]);
});

it('brings a rule into a second feature by reconfirming it there', () => {
  const world = World.with('rules');
  world.openFeature('Fines');
  world.reviseRules({ key: 'BR-2', reconfirm: true });
  expect(world.item('BR-2')).toMatchObject({
    substances: undefined,
    featureIds: Object.keys(world.project.features),
  });
  expect(world.click().code).toBeUndefined();
});

it('imports a rule that is quoted from a document, with its line, unless the person said those words too', () => {
  const world = new World();
  const documents = [
    { name: 'policy.md', text: '# Policy\r\n\r\nLoans are free.\r\nA loan lasts\r\n  seven days.\r\n' },
  ];
  world.apply(sendMessage(world.seat(), { text: 'Our policy. Loans are free!', documents }, world.person()));
  const { opening, respond } = world.request('criativo');
  expect(opening).toContain('<document name="policy.md">');
  respond(
    call('record_rules', {
      rules: [
        rule('Length', { quote: 'a loan lasts seven days' }),
        rule('Price', { quote: 'Loans are free' }),
      ],
    }),
  );
  const { id } = world.events('chat.message')[0];
  expect(world.item('BR-1')).toMatchObject({
    source: 'imported',
    document: { id, name: 'policy.md', line: 4 },
  });
  expect(world.item('BR-2')).toMatchObject({ source: 'stated', messageId: id });
});

it("keeps a person's confirmation when the rule is sent again with a quote that is not found", () => {
  const world = World.with('rules');
  world.edit('BR-2', { confirm: true });
  world.reviseRules({ key: 'BR-2', quote: 'words that nobody said' });
  expect(world.item('BR-2')).toMatchObject({ source: 'confirmed', version: 2 });
});
