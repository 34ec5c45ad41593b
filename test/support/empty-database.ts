import { existsSync } from 'node:fs';
import { cp, mkdir, rename, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { embeddedDatabase } from '#projection';
import { packagePath } from '#settings';

// An install replaces node_modules, and with it a database of an older PGlite.
const template = packagePath('node_modules', '.cache', 'mutirao-empty-database');

/** Creating the embedded database takes seconds, so stacks start from a copy. The command line's tests create their own. */
export async function copyEmptyDatabase(folder: string): Promise<void> {
  if (!existsSync(template)) {
    const draft = `${template}-${process.pid}`;
    await (await embeddedDatabase(draft)).close();
    // Another worker may have come first.
    await rename(draft, template).catch(() => rm(draft, { recursive: true }));
  }
  await mkdir(join(folder, '.mutirao'), { recursive: true, mode: 0o700 });
  await cp(template, join(folder, '.mutirao', 'projections'), { recursive: true });
}
