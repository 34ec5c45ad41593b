import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import postcss from 'postcss';
import { brandCss } from './brand-css.js';
import { readDesignTokens } from './read-design-tokens.js';

const css = (text: string) => readDesignTokens('theme.css', text);
const json = (document: unknown) => readDesignTokens('a.tokens.json', JSON.stringify(document));
const token = ($value: unknown, $type?: string) => ({ $value, $type });
const times = <T>(count: number, make: (index: number) => T) =>
  Array.from({ length: count }, (_, index) => make(index));

describe('CSS', () => {
  it.each([':root', 'html', ':host', ':root, :host', ':where(html)', '@theme', '@theme inline', 'body'])(
    'reads %s',
    (opening) => {
      expect(css(`${opening} { --a: red; color: blue }`).tokens?.light).toEqual({ '--a': 'red' });
    },
  );

  it.each([
    '.dark { --a: tan }',
    'html.dark, .dark-theme { --a: tan }',
    '[data-theme=dark] { --a: tan }',
    ':root[data-bs-theme="dark"] { --a: tan }',
    '@media (prefers-color-scheme: dark) { :root:not(.light) { --a: tan } }',
    ':root { @media screen and (prefers-color-scheme:dark) { --a: tan } }',
    '@layer theme { :root { @variant dark { --a: tan } } }',
    ':root { &.dark { --a: tan } }',
    ':root { --a: light-dark(red, tan) }',
    ':root { --a: tan } .light { --a: red }',
  ])('finds the dark value in %s, also for what refers to it', (rule) => {
    const { light, dark } = css(`:root { --a: red; --b: var(--a); --c: 1px } ${rule}`).tokens!;
    expect(light).toEqual({ '--a': 'red', '--b': 'red', '--c': '1px' });
    expect(dark).toEqual({ '--a': 'tan', '--b': 'tan' });
  });

  it.each([
    '.card { --a: tan }',
    '.dark .card { --a: tan }',
    '@media print { :root { --a: tan } }',
    '@theme { --a: tan }',
    ':root { --a: var(--a) }',
  ])('is not changed by %s', (rule) => {
    expect(css(`:root { --a: red } ${rule}`).tokens).toMatchObject({ light: { '--a': 'red' }, skipped: [] });
    expect(css(`:root { --a: red } ${rule}`).tokens?.dark).toEqual({});
  });

  it('makes colours of bare channels, and follows chains and fallbacks', () => {
    const text =
      ':root { --a: 222 47% 11%; --b: hsl(var(--a) / 0.5); --c: var(--none, var(--b)); --d: 1 2 3 }';
    expect(Object.values(css(text).tokens!.light)).toEqual([
      'hsl(222 47% 11%)',
      'hsl(222 47% 11% / 0.5)',
      'hsl(222 47% 11% / 0.5)',
      'rgb(1 2 3)',
    ]);
  });

  it('leaves out, by line, what a browser could not use or should not load', () => {
    const { light, skipped } = css(
      ':root {\n--a: red;\n--b: var(--c);\n--d: var(--e); --e: var(--d);\n--f: url(a.png) }',
    ).tokens!;
    expect(light).toEqual({ '--a': 'red' });
    expect(skipped).toEqual([
      '--b (line 3) needs --c, which the file does not define.',
      '--d (line 4) leads round in a circle: --d → --e → --d.',
      '--e (line 4) leads round in a circle: --d → --e → --d.',
      '--f (line 5) holds a URL, an escape, markup or an unknown function.',
    ]);
  });
});

describe('DTCG', () => {
  const px = (value: number) => ({ value, unit: 'px' });
  const shadow = { color: '{ink}', offsetX: px(0), offsetY: px(1), blur: '2px', spread: 0 };

  it.each([
    [token({ colorSpace: 'srgb', components: [1, 0.4, 0], alpha: 0.5 }), 'rgb(255 102 0 / 0.5)'],
    [token({ colorSpace: 'hsl', components: ['none', 0, 100] }), 'hsl(none 0% 100%)'],
    [token({ colorSpace: 'display-p3', components: [1, 0, 0] }), 'color(display-p3 1 0 0)'],
    [token({ value: 0.5, unit: 'rem' }), '0.5rem'],
    [token(8, 'dimension'), '8px'],
    [token(['Source Sans 3', 'serif'], 'fontFamily'), '"Source Sans 3", serif'],
    [token('semi-bold', 'fontWeight'), '600'],
    [token([0.4, 0, 0.2, 1], 'cubicBezier'), 'cubic-bezier(0.4, 0, 0.2, 1)'],
    [
      token([shadow, { ...shadow, inset: true }], 'shadow'),
      '0px 1px 2px 0px #111, inset 0px 1px 2px 0px #111',
    ],
    [token({ color: '{ink}', width: px(1), style: 'solid' }, 'border'), '1px solid #111'],
    [token({ $ref: '#/ink/$value' }), '#111'],
    [{ $ref: '#/ink' }, '#111'],
  ])('writes %j as %s', (given, value) => {
    expect(json({ ink: token('#111'), it: given }).tokens?.light['--it']).toBe(value);
  });

  it('inherits types, extends groups and splits typography', () => {
    const { light } = json({
      gap: { $type: 'dimension', inner: { tight: token(4) }, $root: token(8) },
      wide: { $extends: '{gap}', $root: token(16) },
      Título: token({ fontFamily: 'Open Sans', fontSize: '{wide.$root}', lineHeight: 1.2 }, 'typography'),
      h1: token('{Título}'),
    }).tokens!;
    expect(light).toMatchObject({
      '--gap': '8px',
      '--wide': '16px',
      '--wide-inner-tight': '4px',
      '--titulo-font-size': '16px',
      '--h1-font-family': '"Open Sans"',
      '--h1-line-height': '1.2',
    });
  });

  it('takes top-level light and dark groups for themes', () => {
    const { light, dark } = json({ light: { bg: token('#fff') }, dark: { bg: token('#000') } }).tokens!;
    expect([light, dark]).toEqual([{ '--bg': '#fff' }, { '--bg': '#000' }]);
  });
});

const doubling = Object.fromEntries(
  times(22, (n) => [`g${n}`, { a: { $extends: `{g${n + 1}}` }, b: { $extends: `{g${n + 1}}` } }]),
);

it.each<[string, () => { problem?: string }]>([
  ['Line 2 is not valid CSS', () => css(':root {\n--a: "red }')],
  ['Line 3 is not valid JSON', () => readDesignTokens('a.json', '{\n"a": {}\n"b": {} }')],
  ['a.b refers to {c.d}, which is no token', () => json({ a: { b: token('{c.d}') } })],
  ['a leads round in a circle: b → a → b', () => json({ a: token('{b}'), b: token('{a}') })],
  ['circle through $extends', () => json({ a: { b: { $extends: '{a}' } } })],
  ['with a "$value"', () => json({ a: { value: 'red' } })],
  ['in :root', () => css('p { color: red }')],
  ['must end in .css', () => readDesignTokens('brand.pdf', 'x')],
  ['Save it as UTF-8', () => css(Buffer.from(':root { --a: red }', 'utf16le').toString())],
  ['larger than 512 KB', () => css(' '.repeat(512 * 1024 + 1))],
  ['more than 5000 tokens', () => css(`:root{${times(5001, (n) => `--a${n}:0`).join(';')}}`)],
  ['more than 250000 parts', () => json({ ...doubling, g22: {} })],
  ['more than 50 times', () => css('@layer a{'.repeat(9000) + '}'.repeat(9000))],
  ['more than 50 times', () => readDesignTokens('a.json', '['.repeat(200_000))],
])('refuses with "%s"', (problem, read) => {
  expect(read().problem).toContain(problem);
});

it('stops values that double at each step', () => {
  const { light, skipped } = css(
    `:root{--a0:x;${times(40, (n) => `--a${n + 1}:var(--a${n}) var(--a${n})`).join(';')}}`,
  ).tokens!;
  expect(Object.keys(light)).toHaveLength(8);
  expect(skipped[0]).toContain('longer than 500 characters');
});

it.each(['orchard.css', 'workshop.tokens.json'])(
  'reads %s the same with a BOM, CRLF and a comment',
  (file) => {
    const text = readFileSync(new URL(`samples/${file}`, import.meta.url), 'utf8');
    const clean = readDesignTokens(file, text);
    expect(Object.keys(clean.tokens!.light).length).toBeGreaterThan(5);
    expect(readDesignTokens(file, `\uFEFF/* ours */${text.replaceAll('\n', '\r\n')}`)).toEqual(clean);
  },
);

it('lets no name or value load anything or leave its declaration', () => {
  const pieces = [
    'url(',
    'URL(a)',
    'u\\72l(a)',
    'image-set("a" 1x)',
    'ur',
    'l(',
    '</style>',
    ';',
    '}',
    '{ok}',
    '"',
    "'",
    '/*',
    '*/',
    '(',
    ')',
    '\n',
    ' ',
    'red',
    '!important',
    '@import',
    'var(--ok)',
  ];
  const text = fc
    .array(fc.constantFrom(...pieces), { minLength: 1, maxLength: 5 })
    .map((parts) => parts.join(''));
  fc.assert(
    fc.property(text, text, fc.constantFrom('color', 'fontFamily'), (name, value, type) => {
      const readings = [
        json({ ok: token('ur'), [name]: token('red'), font: token(value, type), primary: token(value) }),
        css(`:root { --ok: ur; --font: ${value}; --${name}: red }`),
      ];
      for (const { tokens } of readings) {
        if (!tokens) continue;
        const sheet = `${brandCss(tokens)} end {}`;
        expect(sheet.replace(/"[\w .-]*"|'[\w .-]*'/g, ' ')).not.toMatch(/url\(|image-set\(|[<\\@!"']|\/\*/i);
        expect(postcss.parse(sheet).nodes.map((node: any) => node.selector)).toEqual([':root', 'end']);
      }
    }),
    { seed: 5, numRuns: 300 },
  );
});
