export const tokenLimits = { fileBytes: 512 * 1024, tokens: 5_000, nesting: 50 } as const;

/** Why a file is refused. Readers throw it, and `readDesignTokens` returns its message. */
export class TokenProblem extends Error {}

export interface Declared {
  /** CSS, in which `var()` refers to another token. */
  value: string;
  /** How to find it in the file: its line, or its path. */
  label: string;
}

/** What a file says, by custom property: for every theme, and for one theme alone. */
export type Declarations = Record<'base' | 'light' | 'dark', Map<string, Declared>>;
export type Scope = keyof Declarations;
export type Theme = Exclude<Scope, 'base'>;

export const noDeclarations = (): Declarations => ({ base: new Map(), light: new Map(), dark: new Map() });

export function checkCount(count: number): void {
  if (count > tokenLimits.tokens) {
    throw new TokenProblem(`It has more than ${tokenLimits.tokens} tokens. Keep those that screens need.`);
  }
}

export function checkNesting(depth: number, label: string): void {
  if (depth > tokenLimits.nesting) {
    throw new TokenProblem(`${label} is nested, or passed on, more than ${tokenLimits.nesting} times.`);
  }
}
