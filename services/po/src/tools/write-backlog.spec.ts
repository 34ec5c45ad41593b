import { backlog, call, offer, prototype, rule, story } from '../../../../test/support/small-product.js';
import { World } from '../../../../test/support/world.js';

const write = (...epics: object[]) => call('write_backlog', { epics });

function atWork() {
  const world = World.with('brief');
  world.activate('po');
  return world;
}

it('writes epics and stories with links to the versions of their rules', () => {
  const world = atWork();
  expect(world.respond('po', backlog).written).toEqual(['artifact.epic', 'artifact.story', 'artifact.story']);
  expect(world.item('ST-2')).toMatchObject({
    epic: 'EP-1',
    later: false,
    links: [{ key: 'BR-2', version: 1 }],
  });
});

it.each([
  ['no rule', story('a', []), 'at least one rule'],
  ['an unknown rule', story('a', ['BR-7']), 'Valid: BR-1, BR-2'],
  ['no criterion', story('a', ['BR-1'], { criteria: [] }), 'at least one criterion'],
  ['an unknown screen', story('a', ['BR-1'], { screens: ['home'] }), 'no such screen'],
  ['a priority of 4', story('a', ['BR-1'], { priority: 4 }), 'priority'],
  ['a misspelt field', story('a', ['BR-1'], { acceptance: [] }), 'acceptance'],
])('refuses a story with %s', (_, bad, reason) => {
  const result = atWork().respond('po', write({ title: 'Loans', stories: [story('good', ['BR-1']), bad] }));
  expect(result).toMatchObject({ refused: expect.stringContaining(reason), written: [] });
});

it('refuses a retired rule', () => {
  const world = atWork();
  world.reviseRules({ key: 'BR-2', retired: true });
  expect(world.respond('po', backlog).refused).toContain('cites BR-2');
});

it('leaves no epic empty and no story without its epic, judged on the merged whole', () => {
  const world = World.with('backlog');
  const both = [{ key: 'ST-1' }, { key: 'ST-2' }];
  expect(world.respond('po', write({ title: 'Empty' })).refused).toContain('"Empty" would be empty');
  expect(world.respond('po', write({ title: 'Other', stories: both })).refused).toContain(
    '"Loans" would be empty',
  );
  expect(world.respond('po', write({ key: 'EP-1', retired: true })).refused).toContain('still has stories');
  expect(
    world.respond('po', write({ key: 'EP-1', retired: true }, { title: 'Other', stories: both })).refused,
  ).toBe('');
  expect(world.item('ST-1').epic).toBe('EP-2');
});

it('names the rules of the brief and the screens that are still uncovered, but no open question', () => {
  const world = World.with('rules');
  world.reviseRules(rule('Fines?', { kind: 'question' }));
  world.click();
  world.respond('criativo', call('write_brief', { title: 'T', summary: 'S' }));
  world.reviseRules(rule('After the brief'));
  world.activate('ux-designer');
  world.respond('ux-designer', prototype);
  world.activate('po');
  const { texts } = world.respond(
    'po',
    write({ title: 'Loans', stories: [story('borrow', ['BR-1'], { screens: ['loan'] })] }),
  );
  expect(texts[0]).toContain('Rules with no story: BR-2.\nScreens with no story: tools.');
});

describe('offer_handoff', () => {
  it('is refused with no story', () => {
    expect(atWork().respond('po', offer)).toMatchObject({
      refused: expect.stringContaining('write_backlog'),
      written: [],
    });
  });

  it('offers what code lists, and says that a prototype is still to come', () => {
    const world = atWork();
    world.respond('po', write({ title: 'Loans', stories: [story('borrow', ['BR-1'])] }), offer);
    const listed = world.item('BACKLOG-1');
    expect(listed).toMatchObject({
      stories: [{ key: 'ST-1', version: 1 }],
      uncoveredRules: ['BR-2'],
      prototypePending: true,
    });
    expect(world.offerTo('arquiteto')).toMatchObject({ fromAgent: 'po', artifactId: listed.eventId });
  });

  it('changes nothing when repeated, and supersedes itself after a change', () => {
    const world = World.with('backlog');
    expect(world.respond('po', offer).written).toEqual([]);
    const { written } = world.respond(
      'po',
      write({ key: 'EP-1', stories: [{ key: 'ST-1', priority: 2 }] }),
      offer,
    );
    expect(written).toEqual(['artifact.story', 'artifact.backlog', 'handoff.superseded', 'handoff.offered']);
  });
});
