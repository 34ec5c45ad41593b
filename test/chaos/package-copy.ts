import { cp, readFile, symlink, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { packagePath } from '#settings';

export interface Mutation {
  /** Under `dist/`. */
  file: string;
  from: string;
  to: string;
}

/** The built product, copied, so that a test can break it and a build meanwhile does not change it. */
export async function copyPackage(folder: string, mutation?: Mutation): Promise<string> {
  const root = join(folder, 'package');
  for (const part of ['package.json', 'dist', 'design', 'libs', 'services'])
    await cp(packagePath(part), join(root, part), { recursive: true });
  await symlink(packagePath('node_modules'), join(root, 'node_modules'));
  if (!mutation) return root;

  const path = join(root, 'dist', mutation.file);
  const around = (await readFile(path, 'utf8')).split(mutation.from);
  if (around.length !== 2) throw new Error(`${mutation.file} must hold "${mutation.from}" exactly once`);
  await writeFile(path, around.join(mutation.to));
  return root;
}
