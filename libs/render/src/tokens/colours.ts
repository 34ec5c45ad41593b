import { blend, clampRgb, clampChroma, formatHex, interpolate, oklch, parse, wcagContrast } from 'culori';

export const [BLACK, WHITE] = ['#000000', '#ffffff'];
const STEPS = 100;

export const contrast: (one: string, other: string) => number = wcagContrast;

/** culori throws on some malformed functions, where it returns nothing for others. */
function parsed(value: string) {
  try {
    return parse(value.toLowerCase());
  } catch {
    return undefined;
  }
}

export const isColour = (value: string): boolean => /^[#a-z]/i.test(value) && parsed(value) !== undefined;

/** The colour as it shows over a background, in hex. Undefined for anything else, or for one that does not show. */
export function opaque(value: string, background: string): string | undefined {
  const colour = isColour(value) ? parsed(value) : undefined;
  if (!colour || colour.alpha === 0) return undefined;
  const hex = formatHex(blend([background, clampRgb(colour)]));
  return /^#[\da-f]{6}$/.test(hex) ? hex : undefined;
}

export const mix = (from: string, to: string, share: number): string =>
  formatHex(interpolate([from, to])(share));

export const isColourful = (colour: string): boolean => (oklch(colour)?.c ?? 0) > 0.06;

/** Black or white, whichever reads better on it. */
export const inkOn = (colour: string): string =>
  contrast(colour, BLACK) > contrast(colour, WHITE) ? BLACK : WHITE;

/** The colour with its own hue, made just dark or light enough to stand out from every background. */
export function readable(colour: string, backgrounds: string[], ink: string, ratio: number): string {
  const start = oklch(colour);
  const end = ink === BLACK ? 0 : 1;
  for (let step = 0; start && step < STEPS; step++) {
    const l = start.l + ((end - start.l) * step) / STEPS;
    const tried = step === 0 ? colour : formatHex(clampChroma({ ...start, l }, 'oklch'));
    if (backgrounds.every((background) => contrast(tried, background) >= ratio)) return tried;
  }
  return ink;
}
