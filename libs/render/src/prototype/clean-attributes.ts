import { html, type DefaultTreeAdapterTypes as Tree, type Token } from 'parse5';
import * as allow from './allow-list.js';
import { cleanStyle, isSafeCssValue, noteRawColours } from './clean-css.js';
import { quoted, type Findings } from './findings.js';
import { prefixIds } from './scope-ids.js';

const SCREEN_LINK = /^#[a-z0-9][a-z0-9-]{0,63}$/;

function cleanHref(href: string, findings: Findings): string | undefined {
  if (SCREEN_LINK.test(href)) return href;
  // A bare `#` is a placeholder. Left in, it would send the viewer back to the entry screen.
  if (href !== '#' && href !== '') findings.removed.add('links to anything but #screen-id');
  return undefined;
}

function cleanType(tagName: string, type: string, findings: Findings): string | undefined {
  if (tagName === 'button' || type === 'submit' || type === 'reset') return 'button';
  if (allow.INPUT_TYPES.has(type)) return type;
  findings.removed.add(`the input type ${quoted(type)}`);
  return undefined;
}

function isAllowedAsWritten(element: Tree.Element, { name, value }: Token.Attribute): boolean {
  if (allow.GLOBAL_ATTRIBUTES.has(name)) return true;
  // `aria-modal` would hide the viewer's panel from a screen reader.
  if (/^aria-[a-z]+$/.test(name)) return name !== 'aria-modal';
  if (element.namespaceURI === html.NS.SVG) {
    return allow.SVG_ATTRIBUTES.has(name) || (allow.SVG_CSS_ATTRIBUTES.has(name) && isSafeCssValue(value));
  }
  return allow.HTML_ATTRIBUTES.has(name) || (name === 'name' && allow.FIELD_TAGS.has(element.tagName));
}

function cleanValue(
  element: Tree.Element,
  attribute: Token.Attribute,
  findings: Findings,
): string | undefined {
  const { tagName } = element;
  const { name, value } = attribute;
  if (allow.IGNORED_ATTRIBUTES.has(name)) return undefined;
  if (name === 'style') return cleanStyle(value, findings) || undefined;
  if (name === 'href' && tagName === 'a') return cleanHref(value.trim(), findings);
  if (name === 'type' && (tagName === 'input' || tagName === 'button')) {
    return cleanType(tagName, value.toLowerCase(), findings);
  }
  // No screen id starts with an underscore, so no element can pose as a screen.
  if (allow.ID_ATTRIBUTES.has(name)) return prefixIds(value, '_') || undefined;
  if (isAllowedAsWritten(element, attribute)) return value;
  findings.removed.add(name.startsWith('on') ? 'event handlers' : `the ${quoted(name)} attribute`);
  return undefined;
}

export function noteColourAttributes({ attrs }: Tree.Element, findings: Findings): void {
  for (const { name, value } of attrs) {
    if (allow.COLOUR_ATTRIBUTES.has(name)) noteRawColours(value, findings);
  }
}

export function cleanAttributes(element: Tree.Element, findings: Findings): Token.Attribute[] {
  return element.attrs.flatMap((attribute) => {
    const value = cleanValue(element, attribute, findings);
    return value === undefined ? [] : [{ name: attribute.name, value }];
  });
}
