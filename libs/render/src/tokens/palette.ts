import { designTokens } from '../prototype/design-system.js';
import { BLACK, contrast, inkOn, isColourful, mix, opaque, readable, WHITE } from './colours.js';
import type { Theme } from './declarations.js';
import type { TokenNames } from './names.js';

/** The value of one of our tokens. With no `theirs`, it follows from the others. */
export interface Setting {
  value: string;
  theirs?: string;
  /** Theirs could not be read as it was. */
  adjusted?: boolean;
}

const suffixed = (stems: string, suffixes: string[]) =>
  stems
    .split(' ')
    .flatMap((stem) => suffixes.map((suffix) => stem + suffix))
    .join(' ');
const withShades = (stems: string) => suffixed(stems, ['', '-base', '-500', '-600']);

const BRAND = 'primary brand brand-primary action-primary interactive-primary accent';
const TONES = {
  accent: BRAND,
  success: 'success positive status-success feedback-success',
  warning: 'warning caution status-warning feedback-warning',
  danger: 'danger destructive error negative critical status-error feedback-error',
  info: 'info status-info feedback-info',
  highlight: 'highlight secondary brand-secondary accent tertiary',
};
const NAMES = {
  canvas: 'canvas bg bg-page page-bg body-bg bg-body bg-base bg-primary bg-canvas base-100 surface',
  surface: 'surface card card-bg bg-card bg-surface surface-base surface-primary bg-paper paper panel',
  muted:
    'surface-muted muted bg-muted bg-subtle bg-secondary secondary-bg surface-secondary surface-variant base-200',
  raised: 'surface-raised popover surface-elevated bg-elevated',
  text: 'text fg text-primary text-base text-body body-text body on-bg on-surface ink base-content font',
  textMuted: 'text-muted muted-fg fg-muted text-secondary text-subtle on-surface-variant muted',
  border: 'border border-base border-subtle divider outline-variant',
  onAccent: `text-on-accent on-primary on-brand text-on-primary text-on-brand`,
};

const AA = 4.5;
/** Against black or white. It leaves room for muted text and tones on every tint of a background. */
const BACKGROUND_CONTRAST = 9;

function standard(name: string, scheme: Theme): string {
  const pair = designTokens()
    .get(`--${name}`)
    ?.match(/#\w{6}/g);
  return pair?.[scheme === 'light' ? 0 : 1] ?? BLACK;
}

/** All of our colours for one theme: theirs where a name is clear, the rest derived, and every pair readable. */
export function paletteOf(
  names: TokenNames,
  theme: Theme,
): { scheme: Theme; settings: Map<string, Setting> } {
  const page = names.find(NAMES.canvas, (value) => {
    const colour = opaque(value, standard('canvas', theme));
    return colour && contrast(colour, inkOn(colour)) >= BACKGROUND_CONTRAST ? colour : undefined;
  });
  const canvas = page?.value ?? standard('canvas', theme);
  const ink = inkOn(canvas);
  const scheme = ink === BLACK ? 'light' : 'dark';

  const settings = new Map<string, Setting>();
  const find = (plainNames: string, fits: (colour: string) => boolean = () => true) =>
    names.find(plainNames, (value) => {
      const colour = opaque(value, canvas);
      return colour && fits(colour) ? colour : undefined;
    });
  function set(
    name: string,
    found: Setting | undefined,
    otherwise: string,
    mend = (colour: string) => colour,
  ) {
    const value = mend(found?.value ?? otherwise);
    settings.set(`--${name}`, { value, theirs: found?.theirs, adjusted: found && found.value !== value });
    return value;
  }
  const isBackground = (colour: string) =>
    contrast(colour, ink) >= BACKGROUND_CONTRAST && contrast(colour, canvas) < 1.8;
  /** Ours while the page is ours, or else a tint of theirs. */
  const neutral = (name: string, towards: string, share: number) =>
    page ? mix(canvas, towards, share) : standard(name, scheme);

  set('canvas', page, canvas);
  const lift = scheme === 'light' ? ([0.6, 0.6] as const) : ([0.04, 0.1] as const);
  const surface = set('surface', find(NAMES.surface, isBackground), neutral('surface', WHITE, lift[0]));
  const muted = find(NAMES.muted, (colour) => isBackground(colour) && colour !== surface);
  const backgrounds = [
    canvas,
    surface,
    set('surface-muted', muted, neutral('surface-muted', ink, scheme === 'light' ? 0.04 : 0.08)),
    set('surface-raised', find(NAMES.raised, isBackground), neutral('surface-raised', WHITE, lift[1])),
  ];
  const mendOn = (backs: string[], ratio: number) => (colour: string) => readable(colour, backs, ink, ratio);

  const standsOut = (colour: string) => contrast(colour, canvas) >= 1.25;
  const brand = find(withShades(BRAND));
  const softs = Object.entries(TONES).map(([tone, stems]) => {
    // In many kits `secondary` and `accent` are greys.
    const isHighlight = (colour: string) =>
      isColourful(colour) && colour !== brand?.value && standsOut(colour);
    const found =
      tone === 'accent' ? brand : find(withShades(stems), tone === 'highlight' ? isHighlight : standsOut);
    const own = found?.value ?? standard(tone, scheme);
    const tint =
      found || page ? mix(surface, own, scheme === 'light' ? 0.1 : 0.15) : standard(`${tone}-soft`, scheme);
    const softNames = suffixed(stems, ['-soft', '-subtle', '-container', '-bg-subtle']);
    const soft = set(`${tone}-soft`, found && find(softNames, isBackground), tint);
    set(tone, found, own, mendOn([...backgrounds, soft], AA));
    return soft;
  });

  const mendText = mendOn([...backgrounds, ...softs], AA);
  const isText = (colour: string) => contrast(colour, canvas) >= 2.5;
  const text = set('text', find(NAMES.text, isText), standard('text', scheme), mendText);
  set('text-muted', find(NAMES.textMuted, isText), neutral('text-muted', text, 0.68), mendText);
  set('text-on-tone', undefined, scheme === 'light' ? WHITE : canvas);

  // Components also fill with it, behind text.
  const border = set(
    'border',
    find(NAMES.border, (colour) => contrast(colour, text) >= AA),
    neutral('border', text, 0.12),
    (colour) => readable(colour, [text], inkOn(ink), AA),
  );
  set('border-strong', find('border-strong'), mix(border, text, 0.12));
  set(
    'border-control',
    find('border-control outline'),
    neutral('border-control', text, 0.5),
    mendOn(backgrounds, 3),
  );

  // A button keeps the exact colour, unless it would vanish into the page.
  const fill = set('accent-fill', brand, settings.get('--accent')?.value ?? ink, (colour) =>
    contrast(colour, surface) < 1.15 ? mendOn([surface], 3)(colour) : colour,
  );
  const onNames = `${NAMES.onAccent} ${suffixed(BRAND, ['-fg', '-content', '-contrast', '-contrast-text'])}`;
  const plainInk = contrast(fill, WHITE) >= AA ? WHITE : BLACK;
  const label = set(
    'text-on-accent',
    find(onNames, (colour) => contrast(colour, fill) >= AA),
    plainInk,
  );
  const hover = brand && find(suffixed(BRAND, ['-hover']), (colour) => contrast(colour, label) >= AA);
  set('accent-hover', hover, hoverOf(fill, label));
  return { scheme, settings };
}

/** Towards the label where that stays readable, since a black or white fill has no other way to go. */
function hoverOf(fill: string, label: string): string {
  const nearer = mix(fill, label, 0.12);
  return contrast(nearer, label) >= 2 * AA ? nearer : mix(fill, inkOn(label), 0.15);
}
