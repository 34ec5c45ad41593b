import { existsSync } from 'node:fs';
import { cp, mkdir, mkdtemp, rename, rm } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { packagePath } from '#settings';
import { Git, SiteFailure, WITHOUT_PERSONAL_SETTINGS } from '#site';

const isRepository = (path: string) => existsSync(join(path, '.git'));

/** The repository is made beside its place and renamed into it, so nobody ever finds half of one. */
export async function provideExampleSite(path: string): Promise<void> {
  if (isRepository(path)) return;
  await mkdir(dirname(path), { recursive: true });
  const draft = await mkdtemp(`${path}.new-`);
  try {
    await cp(packagePath('libs', 'example', 'site'), draft, { recursive: true });
    await commitAll(draft);
    await rename(draft, path).catch((error: unknown) => {
      // Another process got there first.
      if (isRepository(path)) return;
      if (!existsSync(path)) throw error;
      throw new SiteFailure(
        'not_a_repository',
        `${path} is in the way of the example site, and is not a git repository. Move it elsewhere.`,
      );
    });
  } finally {
    await rm(draft, { recursive: true, force: true });
  }
}

async function commitAll(folder: string): Promise<void> {
  const git = new Git(folder, WITHOUT_PERSONAL_SETTINGS, [
    ['user.name', 'Roda Livre'],
    ['user.email', 'workshop@roda-livre.invalid'],
  ]);
  await git.bytes(['init', '--initial-branch=main']);
  // Forced, since a person's own ignore file may name the folder that holds the brand skill.
  await git.bytes(['add', '--force', '.']);
  await git.bytes(['commit', '--message', 'Start the site']);
}
