import { readFileSync } from 'node:fs';
import postcss, { type Root } from 'postcss';
import { packagePath } from '#settings';

const read = (file: string): string => readFileSync(packagePath('design', file), 'utf8');

function once<T>(load: () => T): () => T {
  let value: T | undefined;
  return () => (value ??= load());
}

function readWithImports(file: string): Root {
  const sheet = postcss.parse(read(file));
  sheet.walkAtRules('import', (rule) => {
    rule.replaceWith(postcss.parse(read(rule.params.slice(1, -1))).nodes);
  });
  sheet.walkComments((comment) => {
    comment.remove();
  });
  return sheet;
}

const tokens = once(() => readWithImports('tokens.css'));
const components = once(() => readWithImports('components.css'));

/** Tokens and components as one sheet that needs no other file. */
export const designSystemCss = once(() => `${tokens().toString()}\n${components().toString()}`);

export const designSystemClasses = once((): ReadonlySet<string> => {
  const classes = new Set<string>();
  components().walkRules(({ selector }) => {
    for (const [name] of selector.matchAll(/(?<=\.)[a-z][\w-]*/g)) classes.add(name);
  });
  return classes;
});

export const designTokens = once((): ReadonlyMap<string, string> => {
  const values = new Map<string, string>();
  tokens().walkDecls(/^--/, ({ prop, value }) => {
    values.set(prop, value);
  });
  return values;
});

/** Every custom property that the sheet sets or reads, those private to a component included. */
export const designSystemProperties = once(
  (): ReadonlySet<string> => new Set(designSystemCss().match(/--[a-z][\w-]*/g)),
);

/** What a model needs to know to write screens, as Markdown. */
export function designSystemGuide(): string {
  const names = [...designTokens().keys()].map((name) => `\`${name}\``).join(' ');
  return `${read('COMPONENTS.md')}\n## Tokens\n\nUse one as \`var(--name)\`.\n\n${names}\n`;
}
