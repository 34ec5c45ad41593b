import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { brandCss } from './brand-css.js';
import { brandOf, looksOf } from './brand.js';
import { contrast } from './colours.js';
import { describeTokens } from './describe-tokens.js';
import { readDesignTokens } from './read-design-tokens.js';

const sample = (file: string) =>
  readDesignTokens(file, readFileSync(new URL(`samples/${file}`, import.meta.url), 'utf8')).tokens!;
const root = (declarations: string) => readDesignTokens('a.css', `:root { ${declarations} }`).tokens!;

it.each([
  ['--warning: #ffc107', { '--warning': '--warning' }],
  ['--color-brand-50: #fee; --color-brand-500: #c00', { '--accent': '--color-brand-500' }],
  [
    '--bs-primary: #0d6efd; --bs-body-bg: #fff; --bs-body-color: #222; --bs-border-radius: 6px',
    {
      '--accent': '--bs-primary',
      '--canvas': '--bs-body-bg',
      '--text': '--bs-body-color',
      '--radius-md': '--bs-border-radius',
    },
  ],
  [
    '--md-sys-color-primary: #6750a4; --md-sys-color-on-primary: #fff',
    { '--text-on-accent': '--md-sys-color-on-primary' },
  ],
  [
    '--cor-primaria: teal; --cor-fundo: ivory; --fonte: Lora',
    { '--accent': '--cor-primaria', '--canvas': '--cor-fundo', '--font-sans': '--fonte' },
  ],
  [
    '--primaryColor: oklch(0.5 0.2 30); --muted: #666',
    { '--accent': '--primaryColor', '--text-muted': '--muted' },
  ],
])('maps %s', (declarations, setFrom) => {
  expect(describeTokens(root(declarations)).setFrom).toMatchObject(setFrom);
});

it.each([
  '--primary: 12px',
  '--primary: rgb(1 2)',
  '--primary: rgb(1px 2 3)',
  '--primary: 600',
  '--primary: transparent',
  '--space-4: 4px',
  '--secondary: #eee',
  '--font: 12px',
  '--blue-500: blue',
])('maps nothing of %s', (declarations) => {
  expect(brandOf(root(declarations)).mapped).toEqual([]);
});

it('keeps our meaning of a name that they use for something else, and gives theirs another', () => {
  const { mapped, own, themes } = brandOf(sample('orchard.css'));
  expect(themes).toEqual(['light', 'dark']);
  expect(mapped.find(({ ours }) => ours === '--accent')).toMatchObject({
    theirs: '--primary',
    value: '#186240',
  });
  expect(own.filter(({ name, declaredAs }) => name !== declaredAs).map(({ name }) => name)).toEqual([
    '--own-accent',
  ]);
  expect(brandCss(root('--tone: red; --own-tone: tan'))).toContain('--own-own-tone: red;\n--own-tone: tan;');
});

it('keeps a pale colour on buttons, darkens it as text, and stays light with no dark values', () => {
  const tokens = sample('workshop.tokens.json');
  const { mapped, themes } = brandOf(tokens);
  expect(mapped.find(({ ours }) => ours === '--accent-fill')).toMatchObject({
    value: '#ffcc00',
    adjusted: false,
  });
  expect(mapped.find(({ ours }) => ours === '--accent')).toMatchObject({ adjusted: true });
  expect(themes).toEqual(['light']);
  expect(brandCss(tokens)).not.toContain('dark');
  expect(brandOf(root('--background: #111')).themes).toEqual(['dark']);
});

it('meets AA in each theme, whatever colours a file has', () => {
  const names =
    'background card muted popover foreground muted-foreground primary primary-foreground primary-hover primary-soft secondary success danger border'.split(
      ' ',
    );
  const level = fc.oneof(fc.nat(255), fc.constantFrom(0, 20, 235, 255));
  const colours = fc.dictionary(
    fc.constantFrom(...names.map((name) => `--${name}`)),
    fc.tuple(level, level, level).map((levels) => `rgb(${levels.join(' ')})`),
  );
  const surfaces = ['canvas', 'surface', 'surface-muted', 'surface-raised'];
  const tones = ['accent', 'success', 'warning', 'danger', 'info', 'highlight'];
  const backgroundsOf = {
    text: [...surfaces, 'border', ...tones.map((tone) => `${tone}-soft`)],
    'text-muted': [...surfaces, ...tones.map((tone) => `${tone}-soft`)],
    'text-on-accent': ['accent-fill', 'accent-hover'],
    ...Object.fromEntries(tones.map((tone) => [tone, [...surfaces, `${tone}-soft`, 'text-on-tone']])),
  };
  fc.assert(
    fc.property(colours, colours, (light, dark) => {
      const looks = looksOf({ file: '', light, dark, skipped: [] });
      for (const { settings } of [looks.usual, looks.dark ?? looks.usual]) {
        const value = (name: string) => settings.get(`--${name}`)!.value;
        const tooFaint = Object.entries(backgroundsOf).flatMap(([front, backs]) =>
          backs
            .filter((back) => contrast(value(front), value(back)) < 4.5)
            .map((back) => `${front} on ${back}`),
        );
        expect(tooFaint).toEqual([]);
      }
    }),
    { seed: 5, numRuns: 100 },
  );
});

it.each([
  ['in scales', (n: number) => `--color-hue${Math.floor(n / 10)}-${n % 10}00`],
  ['in one family', (n: number) => `--token${n}`],
  ['with unrelated names', (n: number) => `--component${n}-background`],
])('tells the designer of 1,000 tokens %s in under 4,500 characters', (_, nameOf) => {
  const told = describeTokens(
    root(`${Array.from({ length: 999 }, (_, n) => `${nameOf(n)}: #123456;`).join('')} --primary: teal`),
  );
  expect(JSON.stringify(told).length).toBeLessThan(4_500);
  expect(told.setFrom['--accent']).toBe('--primary');
  const listed = told.own.split(/[ ,]/).length;
  expect(listed).toBeGreaterThanOrEqual(100);
  expect(listed + (told.ownNotListed ?? 0)).toBe(1_000);
});
