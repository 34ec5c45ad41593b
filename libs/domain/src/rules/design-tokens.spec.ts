import { World } from '../../../../test/support/world.js';
import { designTokensOf, setDesignTokens } from './design-tokens.js';

const teal = { file: 'a.css', light: { '--primary': 'teal' }, dark: {}, skipped: [] };
const set = (world: World, tokens?: typeof teal) =>
  world.apply(setDesignTokens(world.project, tokens, world.person())).types;

it('records each change once, and counts versions on through a withdrawal', () => {
  const world = new World();
  const recorded = [undefined, teal, { ...teal }, undefined, undefined, teal].map(
    (tokens) => set(world, tokens).length,
  );
  expect(recorded).toEqual([0, 1, 0, 1, 0, 1]);
  expect(designTokensOf(world.project)).toMatchObject({ ...teal, version: 3 });
});

it("opens the UX designer's turn with what they set, and later with their withdrawal", () => {
  const world = World.with('brief');
  set(world, teal);
  world.activate('ux-designer');
  const first = world.request('ux-designer');
  expect(first.opening).toContain('"setFrom":{"--accent":"--primary"');
  expect(first.opening).toContain('"own":"--primary: teal"');

  first.respond();
  world.stop('ux-designer');
  set(world, undefined);
  expect(world.request('ux-designer').opening).toContain(
    '{"type":"tokens","key":"TOKENS","version":2,"file":"a.css","retired":true}',
  );
});
