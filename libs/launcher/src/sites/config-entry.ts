import { chmod, mkdir, realpath, rename, rm, stat, writeFile } from 'node:fs/promises';
import { dirname, relative } from 'node:path';
import { exampleSiteId, parseFile, SetupError, type SiteEntry, sitesConfig, validated } from '#settings';

/** The file as it was written, without the defaults that loading it fills in. */
const readAsWritten = (configPath: string) =>
  parseFile(configPath, (text) => ({ text, config: JSON.parse(text) as { sites?: object } })) ?? {
    text: '',
    config: {},
  };

export function checkNewEntry(configPath: string, id: string, entry: SiteEntry): void {
  validated(sitesConfig, { [id]: entry }, 'The new site');
  // The example's tasks stay in the log under its id, and would show as this site's.
  if (id === exampleSiteId)
    throw new SetupError(`"${id}" is the worked example's id. Choose another with --id.`);
  if (Object.hasOwn(readAsWritten(configPath).config.sites ?? {}, id))
    throw new SetupError(`${configPath} already has a site "${id}". Edit it there, or choose another --id.`);
}

/** Adds the site and keeps all else, down to the indentation. Returns the entry as written. */
export async function writeEntry(configPath: string, id: string, entry: SiteEntry): Promise<SiteEntry> {
  // Again, since a trial build leaves time to edit the file.
  checkNewEntry(configPath, id, entry);
  const { text, config } = readAsWritten(configPath);
  const written = { ...entry, path: relative(dirname(configPath), entry.path) || '.' };
  const indent = /^[ \t]+(?=")/m.exec(text)?.[0] ?? 2;
  const json = `${JSON.stringify({ ...config, sites: { ...config.sites, [id]: written } }, null, indent)}\n`;
  await replaceFile(configPath, text.includes('\r\n') ? json.replaceAll('\n', '\r\n') : json).catch(
    (cause: unknown) => {
      throw new SetupError(`${configPath} cannot be written (${(cause as Error).message}).`, { cause });
    },
  );
  return written;
}

/** By a rename, so that it is never half written. A link stays a link, and a private file private. */
async function replaceFile(path: string, content: string): Promise<void> {
  const target = await realpath(path).catch(() => path);
  const mode = (await stat(target).catch(() => undefined))?.mode;
  const draft = `${target}.${process.pid}.new`;
  await mkdir(dirname(target), { recursive: true });
  try {
    await writeFile(draft, content, { mode, flush: true });
    if (mode !== undefined) await chmod(draft, mode);
    await rename(draft, target);
  } finally {
    await rm(draft, { force: true });
  }
}
