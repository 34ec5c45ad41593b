import { mkdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { mkdtemp, realpath, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';

export type Files = Record<string, string | Buffer | { link: string } | { script: string }>;

export function writeFiles(folder: string, files: Files) {
  for (const [name, content] of Object.entries(files)) {
    const path = join(folder, name);
    mkdirSync(dirname(path), { recursive: true });
    if (typeof content === 'string' || Buffer.isBuffer(content)) writeFileSync(path, content);
    else if ('link' in content) symlinkSync(content.link, path);
    else writeFileSync(path, `#!/bin/sh\n${content.script}\n`, { mode: 0o755 });
  }
}

/** Returns a maker of temporary folders, which are removed after the file's tests. */
export function useFolders(): (files?: Files) => Promise<string> {
  const made: string[] = [];
  afterAll(() => Promise.all(made.map((folder) => rm(folder, { recursive: true, force: true }))));
  return async (files = {}) => {
    const folder = await realpath(await mkdtemp(join(tmpdir(), 'mutirão site-')));
    made.push(folder);
    writeFiles(folder, files);
    return folder;
  };
}
