/** Also ignores how quotes and dashes are drawn: word processors curl them, and models straighten them. */
export const ignoringCaseAndSpacing = (text: string): string =>
  text
    .normalize('NFKC')
    .toLowerCase()
    .replace(/[\s\u200b]+/g, '')
    .replace(/[‘’“”"]/g, "'")
    .replace(/\p{Pd}/gu, '-');

/** Only Latin-style accents go: in other scripts a combining mark makes a different word. */
export const ignoringAccents = (text: string): string =>
  text.normalize('NFD').replace(/[\u0300-\u036f]/g, '');

/** Names for a sentence, cut short where there are very many. */
export function listed(names: readonly string[], most = 60): string {
  if (names.length === 0) return 'none';
  const rest = names.length > most ? ` and ${names.length - most} more` : '';
  return names.slice(0, most).join(', ') + rest;
}

export const isPortuguese = (language: string): boolean => /^pt(-|$)/i.test(language);

/** For file names: `[a-z0-9-]`, short, and never empty, whatever the script of the name. */
export const slugOf = (name: string, otherwise: string): string =>
  name
    .normalize('NFKD')
    .toLowerCase()
    .replace(/[\p{M}'’]/gu, '')
    .replace(/[^a-z0-9]+/g, '-')
    .replace(/^-/, '')
    .slice(0, 48)
    .replace(/-$/, '') || otherwise;
