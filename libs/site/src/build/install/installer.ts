import { existsSync } from 'node:fs';
import { mkdir, rename, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { Site } from '#settings';
import type { Layout } from '../builder/layout.js';
import { remove } from '../../git/files.js';
import { inShell, type Job, type Sandbox } from '../sandbox/sandbox.js';
import type { InstallPlan } from './plan.js';
import { readRegistrySettings } from './registry-settings.js';

const LEAST_TIMEOUT_SECONDS = 600;

/** Runs the commands that fetch packages: in the sandbox, with the network and no credentials. */
export class Installer {
  constructor(
    private readonly site: Site,
    private readonly layout: Layout,
    private readonly sandbox: Sandbox,
  ) {}

  /** What any of the site's commands needs in order to call its package manager. */
  async toolsFor({ pnpm }: InstallPlan, signal?: AbortSignal) {
    const { tools, corepack } = this.layout;
    const env = { COREPACK_HOME: corepack, npm_config_update_notifier: 'false' };
    if (!pnpm) return { path: [], readable: [corepack], env };

    // Fetched with npm, since corepack does not come with every Node.
    const folder = join(tools, `pnpm-${pnpm}`);
    if (!existsSync(folder)) {
      const root = join(tools, 'fetching');
      await remove(root);
      await mkdir(root, { recursive: true });
      await this.fetch({ command: ['npm', 'install', '--prefix', '.', `pnpm@${pnpm}`], root, signal });
      await rename(root, folder);
    }
    return {
      path: [join(folder, 'node_modules/.bin')],
      readable: [corepack, folder],
      // Recent versions would reinstall before a script, where there is no network.
      env: { ...env, pnpm_config_verify_deps_before_run: 'false' },
    };
  }

  async install(plan: InstallPlan, signal?: AbortSignal): Promise<void> {
    if (!plan.command) return;
    await this.fetch({
      ...(await this.toolsFor(plan, signal)),
      command: inShell(plan.command),
      root: this.layout.clean,
      // Installs record absolute paths, which have to hold where the builds run.
      rootAt: this.layout.checkout,
      cwd: plan.cwd,
      signal,
    });
  }

  private async fetch(job: Omit<Job, 'timeoutSeconds'>): Promise<void> {
    const { installHome, corepack } = this.layout;
    const { npmrc, env, readable } = await readRegistrySettings();
    for (const folder of [installHome, corepack]) await mkdir(folder, { recursive: true });
    // Removed first, because an install script could have left a link here.
    await remove(join(installHome, '.npmrc'));
    await writeFile(join(installHome, '.npmrc'), npmrc);
    await this.sandbox.runOrFail(
      {
        ...job,
        network: true,
        env: { ...job.env, ...env, HOME: installHome, CI: 'true' },
        readable: [...(job.readable ?? []).filter((path) => path !== corepack), ...readable],
        writable: [installHome, corepack],
        timeoutSeconds: Math.max(this.site.buildTimeoutSeconds, LEAST_TIMEOUT_SECONDS),
      },
      {
        reason: 'install_failed',
        what: "Installing the site's dependencies",
        remedy: `Check that the lockfile is committed and current and that the registry needs no login, or set "install" in the site's entry.`,
      },
    );
  }
}
