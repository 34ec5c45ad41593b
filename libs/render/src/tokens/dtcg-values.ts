import { MAX_VALUE_LENGTH } from '../prototype/clean-css.js';
import { isObject, type Json } from './dtcg-tree.js';

/** A value that has no CSS form. Its token is skipped. */
export class NoCssForm extends Error {}

export interface References {
  follow(value: unknown): unknown;
  /** Turns each `{alias}` in a text into `var()`. */
  inText(text: string): string;
}

// prettier-ignore
const WEIGHTS = new Map(Object.entries({
  thin: 100, hairline: 100, extralight: 200, ultralight: 200, light: 300, normal: 400, regular: 400, book: 400,
  medium: 500, semibold: 600, demibold: 600, bold: 700, extrabold: 800, ultrabold: 800, black: 900, heavy: 900,
  extrablack: 950, ultrablack: 950,
}));
const LENGTHS = /^(dimension|spacing|sizing|borderRadius|borderWidth|fontSizes?|letterSpacing)$/;
const SPACES_WITH_A_FUNCTION = ['hsl', 'hwb', 'lab', 'lch', 'oklab', 'oklch'];
const MOST_PARTS = 50;

/** A family that is not one plain word needs quotes. */
const fontFamily = (family: string) =>
  /^[a-z-]+$|^["']|^var\(/i.test(family) ? family : JSON.stringify(family);

function ofText(text: string, type: string): string {
  if (/^fontFamil/.test(type))
    return text
      .split(',')
      .map((family) => fontFamily(family.trim()))
      .join(', ');
  if (/^fontWeight/.test(type)) return String(WEIGHTS.get(text.toLowerCase().replace(/[ -]/g, '')) ?? text);
  return LENGTHS.test(type) && /^-?[\d.]+$/.test(text) ? `${text}px` : text;
}

/** One DTCG value as CSS. Its shape decides where it can, since many files leave `$type` out. */
export function cssOf(given: unknown, type: string, references: References, depth = 0): string {
  const value = typeof given === 'string' ? given : references.follow(given);
  if (typeof value === 'string' && value.length > MAX_VALUE_LENGTH) throw new NoCssForm();
  if (typeof value === 'string') return ofText(references.inText(value.trim()), type);
  if (typeof value === 'number') return ofText(String(value), type);
  // A list of shadows, a shadow, its colour and a component: nothing in the format lies deeper.
  if (depth > 3) throw new NoCssForm();
  const part = (inner: unknown, innerType = '') => cssOf(inner, innerType, references, depth + 1);

  if (isObject(value)) return ofObject(value, part, references);
  if (!Array.isArray(value) || value.length > MOST_PARTS || depth > 1) throw new NoCssForm();
  const isCurve = type === 'cubicBezier' || value.every((entry) => typeof entry === 'number');
  const isFamily = type === '' && value.every((entry) => typeof entry === 'string');
  const list = value.map((entry) => part(entry, isFamily ? 'fontFamily' : type)).join(', ');
  if (isCurve) return `cubic-bezier(${list})`;
  return type === 'gradient' ? `linear-gradient(${list})` : list;
}

function ofObject(value: Json, part: (inner: unknown, type?: string) => string, references: References) {
  const length = (inner: unknown) => part(inner ?? 0, 'dimension');
  if ('colorSpace' in value) return ofColour(value, part, references);
  if ('unit' in value) return part(value.value) + part(value.unit);
  if ('offsetX' in value || 'blur' in value) {
    const lengths = [value.offsetX ?? value.x, value.offsetY ?? value.y, value.blur, value.spread].map(
      length,
    );
    const isInset = value.inset === true || value.type === 'innerShadow';
    return `${isInset ? 'inset ' : ''}${lengths.join(' ')} ${part(value.color)}`;
  }
  if ('position' in value) return `${part(value.color)} calc(${part(value.position)} * 100%)`;
  if ('width' in value) return `${length(value.width)} ${part(value.style ?? 'solid')} ${part(value.color)}`;
  if ('dashArray' in value) return 'dashed';
  if ('duration' in value) {
    return `${part(value.duration)} ${part(value.timingFunction, 'cubicBezier')} ${part(value.delay ?? '0s')}`;
  }
  throw new NoCssForm();
}

function ofColour(value: Json, part: (inner: unknown) => string, references: References): string {
  const components = references.follow(value.components);
  if (!Array.isArray(components) || components.length !== 3) return part(value.hex);
  const space = part(value.colorSpace);
  const alpha = part(value.alpha ?? 1);
  const levels = components.map(part).map((level, index) => {
    if (level === 'none') return level;
    if (space === 'srgb') return String(Math.round(Number(level) * 255));
    return index > 0 && (space === 'hsl' || space === 'hwb') ? `${level}%` : level;
  });
  if (levels.includes('NaN')) throw new NoCssForm();
  const inner = levels.join(' ') + (alpha === '1' ? '' : ` / ${alpha}`);
  if (space === 'srgb') return `rgb(${inner})`;
  return SPACES_WITH_A_FUNCTION.includes(space) ? `${space}(${inner})` : `color(${space} ${inner})`;
}
