import { mkdir, rename, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { parseFile } from './setup-error.js';

const fileIn = (dataDir: string) => join(dataDir, 'model-key');

export const readSavedKey = (dataDir: string): string | undefined =>
  parseFile(fileIn(dataDir), (text) => /\S+/.exec(text)?.[0]);

/** Always a new file, since a mode applies only at creation. */
export async function saveKey(dataDir: string, apiKey: string): Promise<void> {
  const draft = `${fileIn(dataDir)}.new`;
  await mkdir(dataDir, { recursive: true, mode: 0o700 });
  await rm(draft, { force: true });
  await writeFile(draft, apiKey, { mode: 0o600, flush: true });
  await rename(draft, fileIn(dataDir));
}
