import { readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { Settings } from '#settings';

const fileOf = ({ dataDir }: Settings) => join(dataDir, 'run', 'url');

/** So that `mutirao link`, run from a shell with other settings, still names the right address. */
export const saveRunningUrl = (settings: Settings, url: string): Promise<void> =>
  writeFile(fileOf(settings), url);

export const readRunningUrl = (settings: Settings): Promise<string> =>
  readFile(fileOf(settings), 'utf8').catch(() => settings.publicUrl());
