import parseValue, { type FunctionNode, type Node } from 'postcss-value-parser';
import { isSafeCssValue, MAX_VALUE_LENGTH } from '../prototype/clean-css.js';
import { checkNesting, type Declarations, type Theme } from './declarations.js';

const PLAIN_NAME = /^--[\w-]{1,100}$/;
const QUOTED_FAMILY = /(["'])[\p{L}\p{N} ._+-]*\1/gu;
const HSL_TRIPLE = /^-?[\d.]+(deg)?,? [\d.]+%,? [\d.]+%( ?\/ ?[\d.]+%?)?$/;
const RGB_TRIPLE = /^\d{1,3} \d{1,3} \d{1,3}$/;

/** Why one token cannot be used, as the end of a sentence about it. */
class Unusable extends Error {}

/** What a screen's own styles may hold, and the quoted name of a font. */
const isSafe = (value: string) =>
  !value.includes('!') && isSafeCssValue(value.replace(QUOTED_FAMILY, ' font '));

/** shadcn and Tailwind 3 keep only a colour's channels, which a screen could not use as they are. */
function asColourIfBare(name: string, value: string): string {
  if (/-(rgb|hsl|channels?)$/i.test(name)) return value;
  if (HSL_TRIPLE.test(value)) return `hsl(${value})`;
  return RGB_TRIPLE.test(value) ? `rgb(${value})` : value;
}

function aroundFirstComma({ nodes }: FunctionNode): [Node[], Node[] | undefined] {
  const comma = nodes.findIndex((node) => node.type === 'div' && node.value === ',');
  return comma < 0 ? [nodes, undefined] : [nodes.slice(0, comma), nodes.slice(comma + 1)];
}

/** Each token's value in one theme, with every `var()` and `light-dark()` worked out, and safe to write in a page. */
export function resolveTheme(declarations: Declarations, theme: Theme, skipped: Set<string>) {
  const declared = new Map([...declarations.base, ...declarations[theme]]);
  const resolved = new Map<string, string | Unusable>();

  function textOf(nodes: Node[], trail: string[]): string {
    const text = parseValue.stringify(nodes, (node) => {
      if (node.type === 'comment') return ' ';
      if (node.type !== 'function' || node.unclosed) return undefined;
      const [first, second] = aroundFirstComma(node);
      const name = node.value.toLowerCase();
      if (name === 'light-dark' && second) return textOf(theme === 'light' ? first : second, trail);
      if (name !== 'var') return undefined;
      const target = textOf(first, trail);
      return second && !declared.has(target) ? textOf(second, trail) : valueOf(target, trail);
    });
    if (text.length > MAX_VALUE_LENGTH) throw new Unusable(`is longer than ${MAX_VALUE_LENGTH} characters`);
    return text.replace(/\s+/g, ' ').trim();
  }

  /** Failures are remembered too, so that no token is worked out twice. */
  function valueOf(name: string, trail: string[]): string {
    let outcome = resolved.get(name);
    try {
      outcome ??= workOut(name, trail);
    } catch (error) {
      if (!(error instanceof Unusable)) throw error;
      outcome = error;
    }
    resolved.set(name, outcome);
    if (outcome instanceof Unusable) throw outcome;
    return outcome;
  }

  function workOut(name: string, trail: string[]): string {
    const token = declared.get(name);
    if (!token) throw new Unusable(`needs ${name.slice(0, 100)}, which the file does not define`);
    if (trail.includes(name))
      throw new Unusable(`leads round in a circle: ${[...trail, name].join(' → ').slice(0, 300)}`);
    checkNesting(trail.length, token.label);
    const source = token.value.replace(/\s+/g, ' ');
    if (source.length > 2 * MAX_VALUE_LENGTH)
      throw new Unusable(`is longer than ${MAX_VALUE_LENGTH} characters`);
    return textOf(parseValue(source).nodes, [...trail, name]);
  }

  const values = new Map<string, string>();
  for (const [name, { label }] of declared) {
    try {
      const value = asColourIfBare(name, valueOf(name, []));
      if (!PLAIN_NAME.test(name))
        throw new Unusable('needs a name of at most 100 ASCII letters, digits and dashes');
      if (!isSafe(value)) throw new Unusable('holds a URL, an escape, markup or an unknown function');
      values.set(name, value);
    } catch (error) {
      if (!(error instanceof Unusable)) throw error;
      skipped.add(`${label} ${error.message}.`);
    }
  }
  return values;
}
