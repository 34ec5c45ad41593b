import type { DesignTokens } from '#domain';
import { type Brand, brandOf } from './brand.js';

const MOST_CHARACTERS = 4_000;
const MOST_IN_FAMILY = 100;

/** `--red-{50,100}` for tokens that differ only in their last word. */
function families(own: Brand['own']): { text: string; count: number }[] {
  const endings = new Map<string, string[]>();
  for (const { name } of own) {
    const cut = Math.max(2, name.lastIndexOf('-') + 1);
    const [stem, ending] = [name.slice(0, cut), name.slice(cut)];
    const family = endings.get(stem) ?? [];
    if (family.length < MOST_IN_FAMILY) family.push(ending);
    endings.set(stem, family);
  }
  return [...endings].map(([stem, all]) => ({
    text: all.length === 1 ? stem + all.join('') : `${stem}{${all.join(',')}}`,
    count: all.length,
  }));
}

/** With values while they fit, then by name alone, and past that by count. */
function listOwn(own: Brand['own']): { own: string; ownNotListed?: number } {
  const inFull = own.map(({ name, value }) => `${name}: ${value}`).join('; ');
  if (inFull.length <= MOST_CHARACTERS) return { own: inFull };
  let [room, left] = [MOST_CHARACTERS, own.length];
  const texts: string[] = [];
  for (const { text, count } of families(own)) {
    if (text.length >= room) continue;
    texts.push(text);
    room -= text.length + 1;
    left -= count;
  }
  return { own: texts.join(' '), ownNotListed: left || undefined };
}

/** What the UX designer is told of a project's tokens, in a bounded number of characters. */
export function describeTokens(tokens: DesignTokens) {
  const { themes, mapped, own } = brandOf(tokens);
  return {
    themes,
    setFrom: Object.fromEntries(mapped.map(({ ours, theirs }) => [ours, theirs])),
    ...listOwn(own),
  };
}
