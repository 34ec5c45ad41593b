import { execFile } from 'node:child_process';
import { cp } from 'node:fs/promises';
import { promisify } from 'node:util';
import { packagePath } from '#settings';

export type FixtureName = 'plain' | 'eleventy' | 'astro';

/** Makes `into` a repository on `main` with the site as its one commit, and no identity configured. */
export async function copyFixture(name: FixtureName, into: string): Promise<void> {
  await cp(packagePath('test/sites/fixtures', name), into, { recursive: true });
  const env = { PATH: process.env.PATH, GIT_CONFIG_GLOBAL: '/dev/null', GIT_CONFIG_NOSYSTEM: '1' };
  const git = (...args: string[]) => promisify(execFile)('git', args, { cwd: into, env });
  await git('init', '--initial-branch=main');
  await git('add', '.');
  await git(
    '-c',
    'user.name=Site Owner',
    '-c',
    'user.email=owner@example.test',
    'commit',
    '-m',
    'Start the site',
  );
}
