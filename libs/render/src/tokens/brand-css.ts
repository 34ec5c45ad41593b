import type { DesignTokens } from '#domain';
import { brandOf, type Look, looksOf } from './brand.js';

function block(own: [string, string | undefined][], { scheme, settings }: Look): string {
  const ours = [...settings].map(([name, { value }]) => [name, value] as const);
  const lines = [...new Map([...own, ...ours])].flatMap(([name, value]) =>
    value ? `${name}: ${value};` : [],
  );
  return `{\ncolor-scheme: ${scheme};\n${lines.join('\n')}\n}`;
}

/** Goes after the design system's sheet. `readDesignTokens` has made every name and value safe to write here. */
export function brandCss(tokens: DesignTokens): string {
  const looks = looksOf(tokens);
  const { own } = brandOf(tokens, looks);
  const usual = `\n:root ${block(
    own.map(({ name, value }) => [name, value]),
    looks.usual,
  )}\n`;
  if (!looks.dark) return usual;
  const dark = block(
    own.map(({ name, dark }) => [name, dark]),
    looks.dark,
  );
  return `${usual}:root[data-theme='dark'] ${dark}
@media (prefers-color-scheme: dark) { :root:not([data-theme='light']) ${dark} }
`;
}
