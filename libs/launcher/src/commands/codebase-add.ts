import { basename, resolve } from 'node:path';
import { codebasesConfig, loadSettings, SetupError, validated } from '#settings';
import { checkCodebase } from '../sites/check-codebase.js';
import { checkNewEntry, idFor, writeEntry } from '../sites/config-entry.js';

export interface CodebaseOptions {
  id?: string;
  branch?: string;
  remote?: string;
}

export async function addCodebase(
  folder: string,
  { id: given, branch, remote }: CodebaseOptions,
): Promise<void> {
  const { configPath } = loadSettings(process.env, process.cwd(), { configMayBeAbsent: true });
  const path = resolve(folder);
  const id = given ?? idFor(basename(path), 'codebase');
  validated(codebasesConfig, { [id]: { path, branch, remote } }, 'The new codebase');
  checkNewEntry(configPath, 'codebase', id);

  const found = await checkCodebase({ id, path, branch, remote }).catch((cause: unknown) => {
    throw new SetupError(`${(cause as Error).message}\nNothing was added.`, { cause });
  });
  await writeEntry(configPath, 'codebase', id, { path, branch: found.branch, remote });
  console.log(`Added "${id}" to ${configPath}: ${found.summary}`);
  console.log('Restart Mutirão to take it on. Then choose it for a project.');
}
