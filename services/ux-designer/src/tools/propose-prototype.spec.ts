import { call, prototype, prototypeInput, screen } from '../../../../test/support/small-product.js';
import { World } from '../../../../test/support/world.js';

const propose = (input: object) => call('propose_prototype', input);
const withScreens = (...telas: object[]) => ({ ...prototypeInput, prototipo: { telas } });
const journey = (persona: string, ...screens: string[]) => ({
  ...prototypeInput,
  jornadas: [{ title: 'J', persona, steps: screens.map((screen) => ({ screen, action: 'Go' })) }],
});

function atWork() {
  const world = World.with('brief');
  world.activate('ux-designer');
  return world;
}

it('writes one artifact, offers that same one to the PO and the dev lead, and ends the turn', () => {
  const world = atWork();
  const { written, types } = world.respond('ux-designer', prototype);
  expect(written).toEqual(['artifact.prototipo_navegavel', 'handoff.offered', 'handoff.offered']);
  expect(types.at(-1)).toBe('turn.ended');
  const { eventId } = world.item('PROTOTYPE-1');
  expect(
    world
      .offers()
      .filter(({ artifactId }) => artifactId === eventId)
      .map(({ toAgent }) => toAgent),
  ).toEqual(['po', 'dev-lead']);
  expect(world.item('screen:1:loan').links).toEqual([{ key: 'BR-1', version: 1 }]);
});

it.each([
  ['a link to no screen', withScreens(screen('tools', 'loan', 'pay'), screen('loan')), 'links to pay'],
  [
    'a screen that cannot be reached',
    withScreens(screen('tools', 'loan'), screen('loan'), screen('lost', 'tools')),
    'reaches lost',
  ],
  [
    'a journey over a missing link',
    {
      ...journey('Member', 'loan', 'tools'),
      prototipo: withScreens(screen('tools', 'loan'), screen('loan')).prototipo,
    },
    '"loan" has no link',
  ],
  ['a journey through no screen', journey('Member', 'tools', 'pay'), 'visits pay'],
  ['an unknown persona', journey('Librarian', 'tools'), 'Personas: Member'],
  [
    'an unknown rule',
    withScreens(screen('tools', 'loan'), { ...screen('loan'), rules: ['BR-9'] }),
    'cites BR-9',
  ],
  [
    'a raw colour',
    withScreens(screen('tools', 'loan'), { ...screen('loan'), html: '<p style="color:#f00">Late</p>' }),
    '#f00',
  ],
  [
    'a screen of nothing but script',
    withScreens(screen('tools', 'loan'), { ...screen('loan'), html: '<script>1</script>' }),
    'is empty',
  ],
  ['the same screen twice', withScreens(screen('tools', 'loan'), screen('loan'), screen('loan')), 'twice'],
  [
    'an annotation on no screen',
    {
      ...prototypeInput,
      prototipo: { ...prototypeInput.prototipo, anotacoes: [{ screen: 'pay', text: 'x' }] },
    },
    'is on pay',
  ],
  ['no personas', { ...prototypeInput, personas: [] }, 'needs personas'],
  [
    '101 screens',
    withScreens(
      screen('tools', 'loan'),
      screen('loan', ...Array.from({ length: 99 }, (_, n) => `s${n}`)),
      ...Array.from({ length: 99 }, (_, n) => screen(`s${n}`)),
    ),
    'at most 100',
  ],
])('refuses %s', (_, input, reason) => {
  expect(atWork().respond('ux-designer', propose(input))).toMatchObject({
    refused: expect.stringContaining(reason),
    written: [],
  });
});

it('stores only sanitised markup', () => {
  const world = atWork();
  const html = '<p onclick="x()">Due</p><script>x()</script><a href="https://example.com">Out</a>';
  world.respond('ux-designer', propose(withScreens(screen('tools', 'loan'), { ...screen('loan'), html })));
  expect(world.item('screen:1:loan').html).toBe('<p>Due</p><a>Out</a>');
});

it('merges a later version: what is left out keeps its version, and the entry stays first', () => {
  const world = atWork();
  world.respond('ux-designer', prototype);
  world.respond('ux-designer', propose({ prototipo: { telas: [screen('due'), screen('loan', 'due')] } }));
  const { version, personas, prototipo } = world.item('PROTOTYPE-1');
  expect([version, personas.length, prototipo.anotacoes.length]).toEqual([2, 1, 1]);
  expect(prototipo.telas.map(({ id, version }) => `${id} ${version}`)).toEqual([
    'tools 1',
    'loan 2',
    'due 1',
  ]);

  expect(
    world.respond('ux-designer', propose({ prototipo: { telas: [{ id: 'due', retired: true }] } })).refused,
  ).toContain('links to due');
  world.respond(
    'ux-designer',
    propose({ prototipo: { telas: [{ id: 'due', retired: true }, screen('loan')] } }),
  );
  expect(world.item('screen:1:due')).toMatchObject({ retired: true, version: 2 });
});

it('gathers drafts over several responses, keeps them through a refusal, and checks the whole at the end', () => {
  const world = atWork();
  const { prototipo, ...rest } = prototypeInput;
  expect(
    world.respond('ux-designer', propose({ prototipo: { telas: [prototipo.telas[0]] }, more: true })).written,
  ).toEqual(['draft.saved']);
  expect(world.respond('ux-designer', propose(rest)).refused).toContain('links to loan');
  expect(world.item('PROTOTYPE-1')).toBeUndefined();

  world.respond('ux-designer', propose({ ...rest, prototipo: { telas: [prototipo.telas[1]] } }));
  expect(world.item('PROTOTYPE-1').prototipo.telas.map(({ id }) => id)).toEqual(['tools', 'loan']);
  expect(world.request('ux-designer').conversation.drafts).toEqual({});
});

it('takes a new entry from a call that lists every screen, and keeps it through later ones', () => {
  const world = atWork();
  world.respond('ux-designer', prototype);
  world.respond(
    'ux-designer',
    propose({ prototipo: { telas: [screen('welcome', 'tools'), { id: 'tools' }, { id: 'loan' }] } }),
  );
  world.respond('ux-designer', propose({ prototipo: { telas: [screen('loan')] } }));
  expect(world.item('PROTOTYPE-1').prototipo.telas.map(({ id }) => id)).toEqual(['welcome', 'tools', 'loan']);
});
