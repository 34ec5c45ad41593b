import { openInquiry } from '#domain';
import { call, offer, rule } from '../../../../test/support/small-product.js';
import { range } from '../../../../test/support/sse.js';
import { World } from '../../../../test/support/world.js';

const rulesIn = (text: string) => [...text.matchAll(/"key":"(BR-\d+)"/g)].map(([, key]) => key);

describe('with 1,000 rules', () => {
  const all = range(1, 1000).map((number) => `BR-${number}`);
  const base = World.with('brief');
  base.reviseRules(
    ...range(3, 1000).map((number) => rule(`Rule ${number}`, { description: 'x'.repeat(300) })),
  );

  it('tells the PO of every rule that does not fit, and lets it read them', () => {
    const world = base.copy();
    world.activate('po');
    const { opening, respond } = world.request('po');
    const shown = rulesIn(opening);
    const named = [...opening.matchAll(/^(BR-\d+) "/gm)].map(([, key]) => key);
    expect([named.length > 500, [...shown, ...named]]).toEqual([true, all]);

    let [page] = respond(call('read_items', { keys: named })).texts;
    const read = rulesIn(page);
    for (let after; (after = /after "(.+)"/.exec(page)?.[1]); read.push(...rulesIn(page)))
      [page] = world.respond('po', call('read_items', { keys: named, after })).texts;
    expect(read).toEqual(named);
  });

  it.each([
    [200_000, false],
    [90_000, true],
  ])(
    'gives the UX designer every rule through drafts, in a context of %i tokens',
    (contextTokens, compacts) => {
      const world = base.copy();
      world.activate('ux-designer');
      const read: string[] = [];
      let answer = 'still to come';
      for (let calls = 0; calls < 13 && /(?<!\n0 more are )still to come/.test(answer); calls++) {
        const { opening, respond } = world.request('ux-designer', { contextTokens });
        [answer] = respond(call('propose_prototype', { more: true })).texts;
        read.push(...rulesIn(opening + answer));
      }
      expect([...new Set(read)]).toEqual(all);
      expect(answer).not.toMatch(/[1-9]\d* more are still to come/);
      expect(world.events('context.compacted').length > 0).toBe(compacts);
    },
  );
});

it('shows the task of an inquiry to an agent who does not read tasks', () => {
  const world = World.with('plan');
  const inquiry = { text: 'Which days?', client: 'one', agent: 'po', task: 'TK-2' };
  world.apply(openInquiry(world.project, world.feature, inquiry, world.person()));
  expect(world.request('po').opening.match(/"key":"TK-\d"/g)).toEqual(['"key":"TK-2"']);
});

it('does not let a tool end an update that has left one of its items stale', () => {
  const world = World.with('backlog');
  world.edit('BR-1', { description: 'Ten days.' });
  world.applyChange();
  world.respond('criativo', call('write_brief', {}));
  world.passOn();
  expect(world.respond('po', offer).refused).toContain('story ST-1: BR-1 changed');
  world.edit('BR-1', { description: 'Twelve days.' });
  const reconfirm = call('write_backlog', {
    epics: [{ key: 'EP-1', stories: [{ key: 'ST-1', reconfirm: true }] }],
  });
  expect(world.respond('po', reconfirm, offer).refused).toBe('');
});
