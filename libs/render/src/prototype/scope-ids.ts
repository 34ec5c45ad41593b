import { serialize } from 'parse5';
import { ID_ATTRIBUTES } from './allow-list.js';
import { forEachElement, parseScreen } from './parse-screen.js';

/** Prefixes each id of a space-separated list, unless it has the prefix already. */
export const prefixIds = (ids: string, prefix: string): string =>
  (ids.match(/\S+/g) ?? []).map((id) => (id.startsWith(prefix) ? id : prefix + id)).join(' ');

/** Screens share one document, so each gets its own ids and radio groups. */
export function scopeIds(html: string, screenId: string): string {
  const { body } = parseScreen(html);
  const prefix = `${screenId}:`;
  forEachElement(body, ({ attrs }) => {
    for (const attribute of attrs) {
      if (ID_ATTRIBUTES.has(attribute.name)) attribute.value = prefixIds(attribute.value, prefix);
      else if (attribute.name === 'name') attribute.value = prefix + attribute.value;
    }
  });
  return serialize(body);
}
