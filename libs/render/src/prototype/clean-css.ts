import colourNames from 'color-name';
import parseValue from 'postcss-value-parser';
import { CSS_COLOUR_FUNCTIONS, CSS_FUNCTIONS, CSS_PROPERTY_FAMILIES } from './allow-list.js';
import { quoted, type Findings } from './findings.js';

/** Also bounds how deep the value parser recurses. */
export const MAX_VALUE_LENGTH = 500;

/** No escapes, quotes, braces or colons, so a browser cannot read a value differently from this file. */
const PLAIN_VALUE = /^[\w \t\n#%.,()/*+!-]+$/;
const PROPERTY_NAME = /^(--[\w-]+|[a-z][a-z-]*)$/;
const TAKES_COLOUR = /^(--|background|border|outline|fill|stroke|column-rule|text-)|(color|shadow)$/;
const CONTAINED_POSITION = /^(static|relative|absolute|sticky)$/i;

export function noteRawColours(value: string, findings: Findings): void {
  if (value.length > MAX_VALUE_LENGTH) return;
  parseValue(value.replace(/!\s*important/i, '')).walk((node) => {
    const name = node.value.toLowerCase();
    if (node.type === 'function' && name === 'url') return false;
    const isRaw =
      node.type === 'function'
        ? CSS_COLOUR_FUNCTIONS.has(name)
        : node.type === 'word' && (/^#[\da-f]{3,8}$/.test(name) || Object.hasOwn(colourNames, name));
    if (isRaw) findings.rawColours.add(parseValue.stringify(node));
    return !isRaw;
  });
}

export function isSafeCssValue(value: string): boolean {
  if (value.length > MAX_VALUE_LENGTH || !PLAIN_VALUE.test(value) || value.includes('/*')) return false;
  let safe = true;
  parseValue(value).walk((node) => {
    if (node.type !== 'function') return;
    const name = node.value.toLowerCase();
    const known = name === '' || CSS_FUNCTIONS.has(name) || CSS_COLOUR_FUNCTIONS.has(name);
    if (!known || node.unclosed) safe = false;
  });
  return safe;
}

function objectionTo(property: string, value: string): string | undefined {
  if (!PROPERTY_NAME.test(property)) return 'malformed CSS';
  if (!property.startsWith('--') && !CSS_PROPERTY_FAMILIES.has(property.split('-', 1).join(''))) {
    return `the CSS property ${quoted(property)}`;
  }
  if (property === 'position' && !CONTAINED_POSITION.test(value)) return 'fixed positioning';
  if (!isSafeCssValue(value)) return 'CSS values with a URL, a quote, an escape or an unknown function';
  return undefined;
}

/** Splitting on `;` is enough here, since a value that could hold one is refused anyway. */
export function cleanStyle(style: string, findings: Findings): string {
  const kept: string[] = [];
  for (const declaration of style.split(';').filter((part) => part.trim())) {
    const [before = '', ...after] = declaration.split(':');
    const name = before.trim();
    const property = name.startsWith('--') ? name : name.toLowerCase();
    const value = after.join(':').trim();
    if (TAKES_COLOUR.test(property)) noteRawColours(value, findings);
    const objection = objectionTo(property, value);
    if (objection) findings.removed.add(objection);
    else kept.push(`${property}: ${value}`);
  }
  return kept.join('; ');
}
