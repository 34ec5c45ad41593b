import { lstatSync } from 'node:fs';
import { readFile } from 'node:fs/promises';

/** Whether `path` is `folder` or lies under it. Both are absolute and normalised. */
export const isWithin = (folder: string, path: string): boolean =>
  path === folder || path.startsWith(folder.endsWith('/') ? folder : `${folder}/`);

/** Dot-files hold history, settings and secrets, so no site serves them. */
export const isPublicName = (name: string): boolean => !name.startsWith('.') || name === '.well-known';

/** A link does not count. */
export function isFile(path: string): boolean {
  try {
    return lstatSync(path, { throwIfNoEntry: false })?.isFile() ?? false;
  } catch {
    return false;
  }
}

export const readText = async (path: string): Promise<string | undefined> =>
  isFile(path) ? readFile(path, 'utf8') : undefined;

/** Undefined for a file that is missing or malformed. */
export async function readJson<Shape>(path: string): Promise<Shape | undefined> {
  try {
    return (JSON.parse((await readText(path))?.trim() ?? '') as Shape | null) ?? undefined;
  } catch {
    return undefined;
  }
}
