import type { DesignTokens } from '#domain';
import { designSystemProperties } from '../prototype/design-system.js';
import { isColour } from './colours.js';
import type { Theme } from './declarations.js';
import { TokenNames } from './names.js';
import { paletteOf, type Setting } from './palette.js';
import { shapesOf } from './shapes.js';

interface Values {
  value: string;
  /** In the dark theme, where it differs. */
  dark?: string;
  isColour: boolean;
}

/** What a project's tokens do to the design system. */
export interface Brand {
  /** A brand with no dark colours keeps its one look, whatever the reader's theme. */
  themes: Theme[];
  /** Our tokens that one of theirs set. */
  mapped: (Values & { ours: string; theirs: string; adjusted: boolean })[];
  /** Their tokens. A screen uses each by `name`, which differs from `declaredAs` where the name was ours. */
  own: (Values & { name: string; declaredAs: string })[];
}

export interface Look {
  scheme: Theme;
  settings: Map<string, Setting>;
}

function lookOf(values: Record<string, string>, theme: Theme): Look {
  const names = new TokenNames(values);
  const { scheme, settings } = paletteOf(names, theme);
  return { scheme, settings: new Map([...settings, ...shapesOf(names)]) };
}

export function looksOf({ light, dark }: DesignTokens): { usual: Look; dark?: Look } {
  const inDark = lookOf({ ...light, ...dark }, 'dark');
  const hasDark = [...inDark.settings.values()].some(
    ({ theirs, value }) => theirs !== undefined && theirs in dark && isColour(value),
  );
  return { usual: lookOf(light, 'light'), dark: hasDark ? inDark : undefined };
}

const valuesOf = (value: string, dark?: string): Values => ({
  value,
  dark: dark === value ? undefined : dark,
  isColour: isColour(value),
});

export function brandOf(tokens: DesignTokens, { usual, dark } = looksOf(tokens)): Brand {
  const mapped = [...usual.settings].flatMap(([ours, { theirs, value, adjusted }]) => {
    const inDark = dark?.settings.get(ours);
    if (theirs === undefined) return [];
    return {
      ours,
      theirs,
      adjusted: adjusted === true || inDark?.adjusted === true,
      ...valuesOf(value, inDark?.value),
    };
  });

  const taken = new Set([...Object.keys(tokens.light), ...Object.keys(tokens.dark)]);
  const freeName = (name: string): string => (taken.has(name) ? freeName(`--own-${name.slice(2)}`) : name);
  const own = Object.entries({ ...(dark && tokens.dark), ...tokens.light }).map(([declaredAs, value]) => {
    const becameOurs = mapped.some(
      ({ ours, theirs, adjusted }) => ours === declaredAs && theirs === ours && !adjusted,
    );
    const name = designSystemProperties().has(declaredAs) && !becameOurs ? freeName(declaredAs) : declaredAs;
    return { name, declaredAs, ...valuesOf(value, dark && tokens.dark[declaredAs]) };
  });
  return { themes: [...new Set([usual.scheme, dark?.scheme ?? usual.scheme])], mapped, own };
}
