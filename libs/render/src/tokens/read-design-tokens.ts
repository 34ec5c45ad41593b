import type { DesignTokens } from '#domain';
import { checkCount, tokenLimits, TokenProblem } from './declarations.js';
import { readCss } from './read-css.js';
import { readDtcg } from './read-dtcg.js';
import { resolveTheme } from './resolve.js';

export type TokensReading =
  { tokens: DesignTokens; problem?: undefined } | { tokens?: undefined; problem: string };

const MOST_SKIPPED = 50;
const SIZE_LIMIT = `${tokenLimits.fileBytes / 1024} KB`;

function declarationsIn(file: string, text: string, skipped: Set<string>) {
  if (/\.(json[c5]?|tokens)$/i.test(file)) {
    return { declarations: readDtcg(text, skipped), advice: 'A DTCG token is an object with a "$value".' };
  }
  if (/\.(p?css|scss)$/i.test(file)) {
    const advice = 'Declare custom properties, such as --primary, in :root, html, :host or @theme.';
    return { declarations: readCss(text), advice };
  }
  throw new TokenProblem('Its name must end in .css, .json or .tokens.');
}

function read(file: string, text: string): DesignTokens {
  if (Buffer.byteLength(text) > tokenLimits.fileBytes) {
    throw new TokenProblem(`It is larger than ${SIZE_LIMIT}. Send only the part that declares tokens.`);
  }
  if (text.includes('\0')) throw new TokenProblem('It is not UTF-8 text. Save it as UTF-8.');

  const skipped = new Set<string>();
  const { declarations, advice } = declarationsIn(
    file,
    text.replace(/^\uFEFF/, '').replace(/\r\n?/g, '\n'),
    skipped,
  );
  checkCount(new Set(Object.values(declarations).flatMap((scope) => [...scope.keys()])).size);
  const dark = resolveTheme(declarations, 'dark', skipped);
  const inLight = resolveTheme(declarations, 'light', skipped);
  // A file with only a dark theme has one look, as one with only a light theme has.
  const light = inLight.size > 0 ? inLight : dark;
  if (light.size === 0) throw new TokenProblem(`It has no usable token. ${[...skipped][0] ?? advice}`);

  const unlisted = skipped.size - MOST_SKIPPED;
  const tokens = {
    file,
    light: Object.fromEntries(light),
    dark: Object.fromEntries([...dark].filter(([name, value]) => light.get(name) !== value)),
    skipped: [...[...skipped].slice(0, MOST_SKIPPED), ...(unlisted > 0 ? [`And ${unlisted} more.`] : [])],
  };
  if (JSON.stringify(tokens).length > 2 * tokenLimits.fileBytes) {
    throw new TokenProblem(
      `With its references filled in, it is more than twice the limit of ${SIZE_LIMIT}.`,
    );
  }
  return tokens;
}

/** Reads a style sheet or a DTCG file, told apart by name. A problem is a sentence for the person. */
export function readDesignTokens(fileName: string, text: string): TokensReading {
  try {
    return { tokens: read(fileName, text) };
  } catch (error) {
    if (!(error instanceof TokenProblem)) throw error;
    return { problem: `${fileName} cannot be read as design tokens. ${error.message}` };
  }
}
