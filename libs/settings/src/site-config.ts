import { posix } from 'node:path';
import { z } from 'zod';
import { branchName, remoteName } from './codebase-config.js';

const command = z.string().trim().min(1);
const name = z.string().regex(/^[a-z0-9][a-z0-9-]{0,39}$/, 'must be lower-case letters, digits and hyphens');

/** Relative to the site's folder, however it was typed: `./src/`, `src\pages`. */
const relativePath = z
  .string()
  .trim()
  .min(1)
  .transform((path) => posix.normalize(path.replaceAll('\\', '/')).replace(/(.)\/$/, '$1'));
const insidePath = relativePath.refine(
  (path) => !/^(\/|\.\.(\/|$))/.test(path),
  "must lie inside the site's folder",
);

function isTimeZone(timeZone: string): boolean {
  try {
    return Boolean(new Intl.DateTimeFormat('en', { timeZone }));
  } catch {
    return false;
  }
}

const fieldType = z.enum(['text', 'markdown', 'date', 'number', 'boolean', 'list', 'image', 'images']);
const field = z.union([
  fieldType.transform((type) => ({ type, required: false, label: undefined })),
  z.strictObject({ type: fieldType, required: z.boolean().default(false), label: z.string().optional() }),
]);

const collection = z
  .strictObject({
    folder: insidePath,
    label: z.string().optional(),
    /** The first text field names the file. The first Markdown field is its body, and the rest its front matter. */
    fields: z
      .record(z.string().regex(/^[a-zA-Z]\w*$/, 'must be a plain name'), field)
      .refine(
        (fields) => Object.values(fields).some(({ type }) => type === 'text'),
        'needs a text field, to name each file',
      ),
  })
  .transform((declared) => ({
    ...declared,
    titleField: Object.entries(declared.fields).find(([, { type }]) => type === 'text')?.[0] ?? '',
  }));

const dollars = z.number().nonnegative();

const site = z
  .strictObject({
    path: z.string().trim().min(1),
    name: z.string().trim().min(1).optional(),
    /** Without one, the tracked files are the site. */
    build: command.optional(),
    /** By default it follows from the lockfile. */
    install: command.optional(),
    output: insidePath.optional(),
    /** By default all but dot-directories, manifests, lockfiles and build configuration. */
    scope: z.array(insidePath).min(1).optional(),
    media: insidePath.default('media'),
    /** Where the built site has that folder. By default its path, less a first folder that generators copy from. */
    mediaUrl: z.string().optional(),
    /** It may lie above the site's folder, in the same repository. */
    changelog: relativePath.default('CHANGELOG.md'),
    timezone: z.string().refine(isTimeZone, 'must be a time zone such as America/Sao_Paulo').default('UTC'),
    buildEnv: z.record(z.string(), z.string()).default({}),
    buildNetwork: z.boolean().default(false),
    buildTimeoutSeconds: z.number().positive().max(3_600).default(300),
    sandbox: z.boolean().default(true),
    publish: command.optional(),
    /** Names of the environment variables, such as a deploy token, that `publish` is given. */
    publishEnv: z.array(z.string()).default([]),
    remote: remoteName.optional(),
    branch: branchName.optional(),
    liveUrl: z.url({ protocol: /^https?$/ }).optional(),
    mode: z.enum(['auto', 'review']).default('auto'),
    collections: z.record(name, collection).default({}),
    qa: z
      .strictObject({ autofix: z.array(z.enum(['alt_text', 'title', 'description'])) })
      .default({ autofix: ['alt_text', 'title', 'description'] }),
    budgetUsd: z
      .union([
        dollars.transform((task) => ({ task, day: Math.max(task, 20) })),
        z.strictObject({ task: dollars.default(2), day: dollars.default(20) }),
      ])
      .default({ task: 2, day: 20 }),
  })
  .transform(({ output: given, mediaUrl, ...rest }) => {
    const output = given ?? (rest.build ? 'dist' : '.');
    const published = rest.build
      ? rest.media.replace(/^(public|static|src)\//, '')
      : posix.relative(output, rest.media);
    return { ...rest, output, mediaUrl: (mediaUrl ?? `/${published}`).replace(/\/$/, '') };
  });

export const sitesConfig = z.record(name, site, {
  error: 'must be an object of sites, by ids of lower-case letters, digits and hyphens',
});

/** One site's entry, with its defaults. `path` is absolute. */
export type Site = z.output<typeof site> & {
  id: string;
  name: string;
  /** The worked example's site, whose model replies come from a script. */
  scripted?: true;
};
export type SiteEntry = z.input<typeof site>;

export function siteOf(id: string, entry: SiteEntry): Site {
  const parsed = site.parse(entry);
  return { ...parsed, id, name: parsed.name ?? id };
}
