import { createHash } from 'node:crypto';
import { join, posix } from 'node:path';
import type { Site } from '#settings';
import { SiteFailure } from '../../site-failure.js';
import { isFile, readJson, readText } from '../files.js';

export interface Manifest {
  name?: string;
  packageManager?: string;
  workspaces?: unknown;
  scripts?: Record<string, string>;
  dependencies?: Record<string, string>;
  devDependencies?: Record<string, string>;
}

export interface InstallPlan {
  /** Undefined when there is nothing to install. */
  command?: string;
  /** Relative to the checkout. */
  cwd: string;
  /** The version or major of pnpm that the site's commands need. */
  pnpm?: string;
  /** Changes whenever the install could come out differently. */
  key: string;
}

const NPM_LOCKFILES = ['package-lock.json', 'npm-shrinkwrap.json'];
const PNPM_LOCKFILE = 'pnpm-lock.yaml';
const OTHER_LOCKFILES = ['yarn.lock', 'bun.lock', 'bun.lockb'];
const LOCKFILES = [PNPM_LOCKFILE, ...NPM_LOCKFILES, ...OTHER_LOCKFILES];
const INPUTS = [
  ...LOCKFILES,
  'package.json',
  '.npmrc',
  'pnpm-workspace.yaml',
  '.pnpmfile.cjs',
  '.yarnrc.yml',
];

// For a site that pins none: the last major that writes each lockfile format and runs on every Node we do.
const PNPM_BY_LOCKFILE: Partial<Record<string, string>> = { '5': '7', '6': '8' };
const USUAL_PNPM = '10';

export const readManifest = (folder: string) => readJson<Manifest>(join(folder, 'package.json'));

/** The folder whose lockfile governs the site in `prefix`, and the package manager that it is for. */
export async function findProject(checkout: string, prefix: string) {
  const hasOwnManifest = isFile(join(checkout, prefix, 'package.json'));
  const siteFolder = posix.join(prefix, '.').replace(/\/$/, '');
  let folder = siteFolder;
  for (let candidate = siteFolder; ; candidate = posix.dirname(candidate)) {
    const has = (name: string) => isFile(join(checkout, candidate, name));
    const governs =
      candidate === siteFolder ||
      !hasOwnManifest ||
      has('pnpm-workspace.yaml') ||
      Boolean((await readManifest(join(checkout, candidate)))?.workspaces);
    if (governs && LOCKFILES.some(has)) folder = candidate;
    else if (candidate !== '.') continue;
    break;
  }

  const manifest = await readManifest(join(checkout, folder));
  const lockfiles = LOCKFILES.filter((name) => isFile(join(checkout, folder, name)));
  const [, pinned, version] = /^(\w+)@(\d+\.\d+\.\d+[\w.-]*)/.exec(manifest?.packageManager ?? '') ?? [];
  const usesPnpm = pinned ? pinned === 'pnpm' : lockfiles.includes(PNPM_LOCKFILE);
  return { folder, manifest, lockfiles, usesPnpm, pinnedPnpm: usesPnpm ? version : undefined };
}

export async function planInstall(site: Site, checkout: string, prefix: string): Promise<InstallPlan> {
  const project = await findProject(checkout, prefix);
  const command = site.install ?? usualCommand(project);

  const hash = createHash('sha256').update(
    JSON.stringify([command, process.version, process.arch, site.sandbox]),
  );
  for (const folder of new Set([project.folder, prefix || '.'])) {
    for (const name of INPUTS)
      hash.update(`\0${folder}/${name}\0${(await readText(join(checkout, folder, name))) ?? ''}`);
  }

  let pnpm = project.pinnedPnpm;
  if (!pnpm && (project.usesPnpm || /\bpnp[mx]\b/.test([command, site.build, site.publish].join(' ')))) {
    const lockfile = (await readText(join(checkout, project.folder, PNPM_LOCKFILE))) ?? '';
    pnpm = PNPM_BY_LOCKFILE[/^lockfileVersion: ['"]?(\d+)/m.exec(lockfile)?.[1] ?? ''] ?? USUAL_PNPM;
  }
  return { command, cwd: site.install ? prefix : project.folder, pnpm, key: hash.digest('hex') };
}

function usualCommand({ manifest, lockfiles, usesPnpm }: Awaited<ReturnType<typeof findProject>>) {
  if (usesPnpm) return `pnpm install --${lockfiles.includes(PNPM_LOCKFILE) ? '' : 'no-'}frozen-lockfile`;
  if (NPM_LOCKFILES.some((name) => lockfiles.includes(name))) return 'npm ci';
  const other = OTHER_LOCKFILES.find((name) => lockfiles.includes(name));
  if (other) {
    throw new SiteFailure(
      'install_failed',
      `The site's ${other} is neither npm's nor pnpm's. Put the command that installs it as "install" in the site's entry.`,
    );
  }
  const needed = Object.keys({ ...manifest?.dependencies, ...manifest?.devDependencies });
  return needed.length > 0 ? 'npm install --no-package-lock' : undefined;
}
