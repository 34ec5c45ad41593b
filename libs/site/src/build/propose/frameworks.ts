import { existsSync, readdirSync } from 'node:fs';
import { join, posix } from 'node:path';

export interface Folders {
  output: string;
  /** Undefined leaves the default scope. */
  scope?: string[];
  media: string;
  changelog: string;
}

export interface Framework {
  dependency: string;
  command: string;
  configFile: RegExp;
  /** `config` is the text of its configuration and its build script. It is searched, never run. */
  folders(config: string, path: string): Folders;
}

const tidy = (folder: string) => posix.normalize(folder).replace(/(.)\/$/, '$1');

/** A folder given as `name: 'value'` or `--name=value`, if it lies inside the site. */
function setting(config: string, name: string): string | undefined {
  const [, quoted, flag] =
    new RegExp(`\\b${name}['"]?\\s*[:(]\\s*['"\`]([^'"\`$]+)['"\`]|--${name}[= ]([\\w./-]+)`).exec(config) ??
    [];
  const folder = quoted ?? flag;
  return folder && !/^(\/|\.\.)/.test(folder) ? tidy(folder) : undefined;
}

/** For tools that copy one folder to the output as it is. */
function withPublicFolder(config: string, sources: string[]): Folders {
  const copied = setting(config, 'publicDir') ?? 'public';
  return {
    output: setting(config, 'outDir') ?? 'dist',
    scope: [...sources, copied],
    media: `${copied}/media`,
    changelog: `${copied}/CHANGELOG.md`,
  };
}

/** In order, since a site made with one of the first may depend on the last as well. */
export const FRAMEWORKS: Framework[] = [
  {
    dependency: 'astro',
    command: 'astro build',
    configFile: /^astro\.config\./,
    folders: (config) => withPublicFolder(config, [setting(config, 'srcDir') ?? 'src']),
  },
  {
    dependency: '@11ty/eleventy',
    command: 'eleventy',
    configFile: /^(\.eleventy|eleventy\.config)\./,
    folders(config, path) {
      const input = setting(config, 'input') ?? setting(config, 'setInputDirectory') ?? '.';
      const copied = [...config.matchAll(/addPassthroughCopy\(\s*(?:\{\s*)?['"`]?([\w./-]+)/g)]
        .map(([, folder = '']) => tidy(folder))
        .filter((folder) => /^\w[^.]*$/.test(folder) && existsSync(join(path, folder)));
      const pictures = copied.find((folder) => /(^|\/)(media|images?|img)$/.test(folder));
      const assets = copied.find((folder) => /(^|\/)(public|static|assets)$/.test(folder)) ?? copied[0];
      return {
        output: setting(config, 'output') ?? setting(config, 'setOutputDirectory') ?? '_site',
        scope:
          input === '.'
            ? undefined
            : [input, ...copied.filter((folder) => !`${folder}/`.startsWith(`${input}/`))],
        media: pictures ?? posix.join(assets ?? input, 'media'),
        // Copied rather than rendered, where it can be: a summary is not a template, and has no layout.
        changelog: posix.join(assets ?? input, 'CHANGELOG.md'),
      };
    },
  },
  {
    dependency: 'vite',
    command: 'vite build',
    configFile: /^vite\.config\./,
    folders: (config, path) =>
      withPublicFolder(config, [...readdirSync(path).filter((name) => name.endsWith('.html')), 'src']),
  },
];
