import { readFileSync } from 'node:fs';
import { packagePath } from '#settings';
import { cleanScreenHtml } from './clean-screen-html.js';
import { designSystemClasses, designSystemCss, designSystemGuide, designTokens } from './design-system.js';

const reference = readFileSync(packagePath('design', 'COMPONENTS.md'), 'utf8');
const captures = (text: string, pattern: RegExp) => [...text.matchAll(pattern)].map((match) => match[1]!);

describe('the reference', () => {
  it('names every class, and no other', () => {
    const inProse = captures(reference, /`\.([\w-]+)`/g);
    const inExamples = captures(reference, /class="([^"]+)"/g).flatMap((list) => list.split(' '));
    expect([...new Set([...inProse, ...inExamples])].sort()).toEqual([...designSystemClasses()].sort());
  });

  it('shows only markup that survives cleaning', () => {
    const examples = captures(reference, /```html\n([^`]+)```/g).join('');
    expect(cleanScreenHtml(examples)).toMatchObject({ removed: [], rawColours: [] });
  });

  it('fits in a system prompt, and gains the token names there', () => {
    expect(reference.split('\n').length).toBeLessThanOrEqual(250);
    expect(designSystemGuide()).toContain(reference);
    for (const name of designTokens().keys()) expect(designSystemGuide()).toContain(`\`${name}\``);
  });
});

describe('the style sheet', () => {
  it('needs no other file', () => {
    expect(designSystemCss()).not.toMatch(/@import|url\((?!"data:)/);
  });

  it('defines every variable that it uses with no fallback', () => {
    const defined = captures(designSystemCss(), /(--[\w-]+):/g);
    const used = captures(designSystemCss(), /var\((--[\w-]+)\)/g);
    expect(used.filter((name) => !defined.includes(name))).toEqual([]);
  });
});

describe.each(['light', 'dark'])('contrast in the %s theme', (theme) => {
  const surfaces = ['canvas', 'surface', 'surface-muted', 'surface-raised'];
  const tones = ['accent', 'success', 'warning', 'danger', 'info', 'highlight'];

  function luminance(token: string): number {
    const hex = captures(designTokens().get(`--${token}`)!, /#(\w{6})/g)[theme === 'light' ? 0 : 1]!;
    const [red, green, blue] = [...Buffer.from(hex, 'hex')]
      .map((byte) => byte / 255)
      .map((level) => (level <= 0.04045 ? level / 12.92 : ((level + 0.055) / 1.055) ** 2.4));
    return 0.2126 * red! + 0.7152 * green! + 0.0722 * blue!;
  }

  const tooFaint = (front: string, backs: string[], minimum: number) =>
    backs.filter((back) => {
      const levels = [luminance(front) + 0.05, luminance(back) + 0.05];
      return Math.max(...levels) / Math.min(...levels) < minimum;
    });

  it.each(['text', 'text-muted'])('--%s meets AA on every background', (text) => {
    expect(tooFaint(text, [...surfaces, ...tones.map((tone) => `${tone}-soft`)], 4.5)).toEqual([]);
  });

  it.each(tones)('--%s meets AA as text and as a fill', (tone) => {
    expect(tooFaint(tone, [...surfaces, `${tone}-soft`, 'text-on-tone'], 4.5)).toEqual([]);
  });

  it('the edge of a field meets AA', () => {
    expect(tooFaint('border-control', surfaces, 3)).toEqual([]);
  });
});
