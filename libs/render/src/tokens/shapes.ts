import { designTokens } from '../prototype/design-system.js';
import { isColour } from './colours.js';
import type { TokenNames } from './names.js';
import type { Setting } from './palette.js';

const PIXELS_PER_REM = 16;
const FONTS = {
  '--font-sans':
    'font-sans font-body font-base font font-primary font-text font-sans-serif body-font base-font',
  '--font-heading':
    'font-heading font-display font-title font-headline heading-font display-font heading-1-font h1-font',
  '--font-mono': 'font-mono font-monospace font-code code-font',
};
const RADIUS = 'radius-md radius radius-base radius-m radius-control radius-button';
const SIZES = ['xs', 'sm', 'md', 'lg'];

function pixelsOf(value: string): number | undefined {
  const [, amount, unit] = /^(\d*\.?\d+)(px|r?em|)$/.exec(value) ?? [];
  if (amount === undefined || (unit === '' && Number(amount) !== 0)) return undefined;
  return Number(amount) * (unit === 'px' ? 1 : PIXELS_PER_REM);
}

const when = (fits: (value: string) => boolean) => (value: string) => (fits(value) ? value : undefined);
const asFont = when(
  (value) => /^["'a-z-][^()]*$/i.test(value) && !isColour(value) && !/^(inherit|unset)$/.test(value),
);
const asLength = when((value) => pixelsOf(value) !== undefined || /^calc\(.*\)$/.test(value));
const asShadow = when((value) => value === 'none' || /^(inset )?-?[\d.]+\w* -?[\d.]/.test(value));

/** `--space-4` is 4 px in one scale and 32 px in another, so a step counts only when it is near ours. */
function nearOurs(name: string, factor: number) {
  const ours = pixelsOf(designTokens().get(name) ?? '') ?? 0;
  return when((value) => {
    const ratio = (pixelsOf(value) ?? 0) / ours;
    return ratio >= 1 / factor && ratio <= factor;
  });
}

/** Our fonts, radii, sizes and shadows that theirs set. */
export function shapesOf(names: TokenNames): Map<string, Setting> {
  const settings = new Map<string, Setting>();
  const set = (name: string, setting: Setting | undefined) => setting && settings.set(name, setting);

  for (const [name, plainNames] of Object.entries(FONTS)) {
    const font = names.find(plainNames, asFont);
    // No font is ever fetched, so one that is not installed needs somewhere to fall.
    const fallback = name === '--font-heading' ? 'var(--font-sans)' : designTokens().get(name);
    set(name, font && { ...font, value: `${font.value}, ${fallback}` });
  }

  const radius = names.find(RADIUS, asLength);
  const scaled = (factor: number, most: string) =>
    radius && { value: `min(${pixelsOf(radius.value) === 0 ? '0px' : radius.value} * ${factor}, ${most})` };
  // Fields share it with buttons, and a text area cannot be a pill.
  const isPill = radius && (pixelsOf(radius.value) ?? 0) > 24;
  set('--radius-md', isPill ? { ...radius, value: '1.5rem', adjusted: true } : radius);
  set('--radius-sm', names.find('radius-sm radius-s', asLength) ?? scaled(0.75, '0.75rem'));
  set('--radius-lg', names.find('radius-lg radius-l radius-card', asLength) ?? scaled(1.5, '1.5rem'));

  for (const step of ['sm', 'md', 'lg']) set(`--shadow-${step}`, names.find(`shadow-${step}`, asShadow));
  for (const step of SIZES) {
    const body = step === 'md' ? 'font-size-base text-base body-font-size font-size-body font-size ' : '';
    const name = `--size-${step}`;
    set(name, names.find(`${body}font-size-${step} text-${step} size-${step}`, nearOurs(name, 1.2)));
  }
  for (const name of [...designTokens().keys()].filter((token) => token.startsWith('--space-'))) {
    set(name, names.find(name.slice(2), nearOurs(name, 1.3)));
  }
  return settings;
}
