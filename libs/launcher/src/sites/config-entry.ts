import { chmod, mkdir, realpath, rename, rm, stat, writeFile } from 'node:fs/promises';
import { dirname, relative } from 'node:path';
import { applyEdits, modify, parseTree } from 'jsonc-parser';
import { slugOf } from '#domain';
import { parseConfigText, parseFile, SetupError } from '#settings';

type Kind = 'site' | 'codebase';
type Config = Partial<Record<`${Kind}s`, object>>;

const longestId = 40;

/** The file as it was written, without the defaults that loading it fills in. */
const readAsWritten = (configPath: string) =>
  parseFile<{ text: string; config: Config }>(configPath, (text) => ({
    text,
    config: parseConfigText(text) as Config,
  })) ?? {
    text: '',
    config: {},
  };

export const idFor = (folderName: string, kind: Kind): string => slugOf(folderName, kind).slice(0, longestId);

export function checkNewEntry(configPath: string, kind: Kind, id: string): void {
  if (Object.hasOwn(readAsWritten(configPath).config[`${kind}s`] ?? {}, id))
    throw new SetupError(
      `${configPath} already has a ${kind} "${id}". Edit it there, or choose another --id.`,
    );
}

/** Adds the entry and keeps all else, down to the comments and the indentation. Returns it as written. */
export async function writeEntry<Entry extends { path: string }>(
  configPath: string,
  kind: Kind,
  id: string,
  entry: Entry,
): Promise<Entry> {
  // Again, since a trial build leaves time to edit the file.
  checkNewEntry(configPath, kind, id);
  const { text } = readAsWritten(configPath);
  const written = { ...entry, path: relative(dirname(configPath), entry.path) || '.' };
  const indent = /^[ \t]+(?=")/m.exec(text)?.[0] ?? '  ';
  const formattingOptions = { insertSpaces: !indent.includes('\t'), tabSize: indent.length };
  // With only comments, or nothing, there is no object to add to.
  const before = parseTree(text) ? text : `${text}\n{}\n`.trimStart();
  const edits = modify(before, [`${kind}s`, id], written, { formattingOptions });
  await replaceFile(configPath, applyEdits(before, edits)).catch((cause: unknown) => {
    throw new SetupError(`${configPath} cannot be written (${(cause as Error).message}).`, { cause });
  });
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
