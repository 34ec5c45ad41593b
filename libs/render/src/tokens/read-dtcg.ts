import { ignoringAccents } from '#domain';
import { checkCount, type Declarations, noDeclarations, type Scope } from './declarations.js';
import { DtcgTree, isObject, labelOf, type Token } from './dtcg-tree.js';
import { cssOf, NoCssForm, type References } from './dtcg-values.js';

const TYPOGRAPHY = ['fontFamily', 'fontSize', 'fontWeight', 'letterSpacing', 'lineHeight'];

/** `color.brandBlue.500` is `--color-brand-blue-500`. */
const propertyOf = (path: string[]) =>
  `--${ignoringAccents(path.filter((name) => name !== '$root').join('-'))
    .replace(/([a-z])([A-Z])/g, '$1-$2')
    .toLowerCase()
    .replace(/[^\p{L}\p{N}_]+/gu, '-')
    .replace(/^-|-$/g, '')}`;

/** The tokens of a DTCG file as custom properties. Top-level groups `light` and `dark` are themes. */
export function readDtcg(text: string, skipped: Set<string>): Declarations {
  const tree = new DtcgTree(text);
  const groups = new Set(
    [...tree.tokens.values()].map(({ path }) => path.length > 1 && path[0]?.toLowerCase()),
  );
  const hasThemes = groups.has('light') && groups.has('dark');

  function placeOf({ path }: Token): [Scope, string[]] {
    const group = path[0]?.toLowerCase();
    return hasThemes && (group === 'light' || group === 'dark') ? [group, path.slice(1)] : ['base', path];
  }

  const found = noDeclarations();
  for (const token of tree.tokens.values()) {
    const references: References = {
      follow: (value) => tree.follow(value, token).value,
      inText: (value) =>
        value.replace(
          /\{([^{}]+)\}/g,
          (_, alias: string) => `var(${propertyOf(placeOf(tree.named(alias, token))[1])})`,
        ),
    };
    const [scope, path] = placeOf(token);
    const label = labelOf(token);

    const declare = (name: string, value: unknown, type: unknown) => {
      const rival = found[scope].get(name);
      if (rival) return skipped.add(`${label} would have the same CSS name as ${rival.label}.`);
      try {
        const css = cssOf(value, typeof type === 'string' ? type : '', references);
        return found[scope].set(name, { value: css, label });
      } catch (error) {
        if (!(error instanceof NoCssForm)) throw error;
        return skipped.add(`${label} has a value that is too long, or has no form in CSS.`);
      }
    };

    const { value, type } = tree.follow(token.value, token);
    const fields = isObject(value) ? TYPOGRAPHY.filter((field) => field in value) : [];
    for (const field of fields)
      declare(propertyOf([...path, field]), (value as Record<string, unknown>)[field], field);
    if (fields.length === 0) declare(propertyOf(path), value, type);
    checkCount(found[scope].size);
  }
  return found;
}
