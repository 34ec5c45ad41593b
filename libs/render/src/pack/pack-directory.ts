import type { Feature } from '#domain';

const longestSlug = 48;

/** The number keeps directories apart, so a name with no Latin letters can fall back on a fixed word. */
export function packDirectory({ number, name }: Feature): string {
  const slug = name
    .normalize('NFKD')
    .toLowerCase()
    .replace(/[\p{M}'’]/gu, '')
    .replace(/[^a-z0-9]+/g, '-')
    .replace(/^-/, '')
    .slice(0, longestSlug)
    .replace(/-$/, '');
  return `specs/${String(number).padStart(3, '0')}-${slug || 'feature'}`;
}
