import postcss, { type AtRule, type Container, CssSyntaxError, type Rule } from 'postcss';
import { checkNesting, type Declarations, noDeclarations, type Scope, TokenProblem } from './declarations.js';

const ROOT = /:root|:host|(?<![\w.#-])(?:html|body)\b|[&*]/g;
const THEME =
  /\.(?:theme-)?(light|dark)(?:-theme|-mode)?(?![\w-])|\[[\w-]{1,40}[~*]?=["']?(light|dark)["']?\]/g;
const LONGEST_SELECTOR = 200;

/** Undefined for a selector that picks anything less than the whole page. */
function scopeOfSelector(selector: string): Scope | undefined {
  if (selector.length > LONGEST_SELECTOR) return undefined;
  let scope: Scope = 'base';
  const rest = selector
    .toLowerCase()
    .replace(/:not\([^)]*\)/g, '')
    .replace(THEME, (_, ofClass?: Scope, ofAttribute?: Scope) => {
      scope = ofClass ?? ofAttribute ?? scope;
      return '';
    })
    .replace(ROOT, '')
    .replace(/:where|:is|[(),\s]/g, '');
  return rest === '' ? scope : undefined;
}

function scopeOf(node: Rule | AtRule): Scope | undefined {
  if (node.type === 'rule') {
    const scopes = node.selectors.map(scopeOfSelector);
    return scopes.includes('base') ? 'base' : scopes.find((scope) => scope !== undefined);
  }
  const name = node.name.toLowerCase();
  const params = node.params.toLowerCase().replace(/\s/g, '');
  if (['layer', 'theme', 'supports'].includes(name) || (name === 'media' && params === 'screen'))
    return 'base';
  const theme =
    name === 'media' ? /^(?:(?:only)?screenand)?\(prefers-color-scheme:(\w+)\)$/.exec(params)?.[1] : params;
  return ['media', 'variant'].includes(name) && (theme === 'light' || theme === 'dark') ? theme : undefined;
}

function parse(text: string) {
  try {
    // A source map comment would otherwise be followed to a file.
    return postcss.parse(text, { map: false });
  } catch (error) {
    if (!(error instanceof CssSyntaxError)) throw error;
    throw new TokenProblem(`Line ${error.line ?? 1} is not valid CSS: ${error.reason.slice(0, 100)}.`);
  }
}

/** The custom properties that a style sheet gives to the whole page. */
export function readCss(text: string): Declarations {
  const found = noDeclarations();
  const strengths = new Map<string, number>();

  function visit(container: Container, scope: Scope, isLayered: boolean, depth: number): void {
    checkNesting(depth, `Line ${container.source?.start?.line ?? 1}`);
    for (const node of container.nodes ?? []) {
      if (node.type === 'rule' || node.type === 'atrule') {
        const inner = scopeOf(node);
        const opensLayer = node.type === 'atrule' && /^(layer|theme)$/i.test(node.name);
        if (inner) visit(node, inner === 'base' ? scope : inner, isLayered || opensLayer, depth + 1);
      }
      if (node.type !== 'decl' || !node.prop.startsWith('--')) continue;
      const value = node.value.trim();
      // Tailwind clears a family with `--color-*: initial`, and adopts a token with `--x: var(--x)`.
      if (['', 'initial', `var(${node.prop})`].includes(value)) continue;

      const strength = (node.important ? 2 : 0) + (isLayered ? 0 : 1);
      if (strength < (strengths.get(scope + node.prop) ?? 0)) continue;
      strengths.set(scope + node.prop, strength);
      const label = `${node.prop.slice(0, 100)} (line ${node.source?.start?.line ?? 1})`;
      found[scope].set(node.prop, { value, label });
    }
  }

  visit(parse(text), 'base', false, 0);
  return found;
}
