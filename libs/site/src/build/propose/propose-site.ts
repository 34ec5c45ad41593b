import { existsSync } from 'node:fs';
import { readdir } from 'node:fs/promises';
import { basename, dirname, join, posix, relative, resolve } from 'node:path';
import type { SiteEntry } from '#settings';
import { SiteFailure } from '../../site-failure.js';
import { readText } from '../files.js';
import { findProject, readManifest } from '../install/plan.js';
import { FRAMEWORKS } from './frameworks.js';

const firstWith = (path: string, folders: string[], name = '') =>
  folders.find((folder) => existsSync(join(path, folder, name)));

/** An entry for the site in that folder, from reading its files. None of them is run. */
export async function proposeSite(given: string): Promise<SiteEntry> {
  const path = resolve(given);
  const names = await readdir(path).catch(() => {
    throw new SiteFailure(
      'no_site',
      `${path} is not a folder that can be read. Give the path of the site's folder.`,
    );
  });
  const manifest = await readManifest(path);
  const common = {
    path,
    name: titleOf(manifest?.name ?? '') || titleOf(basename(path)) || 'Site',
    timezone: new Intl.DateTimeFormat().resolvedOptions().timeZone,
  };

  const dependencies = { ...manifest?.dependencies, ...manifest?.devDependencies };
  const framework = FRAMEWORKS.find(
    ({ dependency, configFile }) => dependency in dependencies || names.some((name) => configFile.test(name)),
  );
  const script = manifest?.scripts?.build;
  if (!framework && !script) return { ...common, ...plainFolders(path) };

  const repository = repositoryOf(path);
  const { usesPnpm } = await findProject(repository, relative(repository, path));
  const runScript = `${usesPnpm ? 'pnpm' : 'npm'} run build`;
  if (!framework) {
    const output =
      firstWith(path, ['dist', 'build', 'out', '_site']) ?? (names.includes('index.html') ? '.' : 'dist');
    return { ...common, build: runScript, output };
  }

  const configFile = names.find((name) => framework.configFile.test(name));
  const config = (configFile && (await readText(join(path, configFile)))) ?? '';
  const { scope, ...folders } = framework.folders(`${script ?? ''}\n${config}`, path);
  const build = script ? runScript : `${usesPnpm ? 'pnpm exec' : 'npx --no'} ${framework.command}`;
  return { ...common, build, ...folders, ...(scope && { scope }) };
}

function plainFolders(path: string) {
  const output = firstWith(path, ['.', 'public', 'docs', 'site', 'www'], 'index.html') ?? '.';
  const media = firstWith(join(path, output), ['media', 'images', 'img']) ?? 'media';
  return {
    output,
    ...(output !== '.' && { scope: [output] }),
    media: posix.join(output, media),
    changelog: posix.join(output, 'CHANGELOG.md'),
  };
}

function repositoryOf(path: string): string {
  for (let folder = path; folder !== dirname(folder); folder = dirname(folder)) {
    if (existsSync(join(folder, '.git'))) return folder;
  }
  return path;
}

const titleOf = (name: string) =>
  basename(name)
    .replace(/[-_\s]+/g, ' ')
    .trim()
    .replace(/(?<=^| )\p{Ll}/gu, (letter) => letter.toUpperCase());
