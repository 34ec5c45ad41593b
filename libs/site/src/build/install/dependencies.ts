import { mkdir, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import type { Layout } from '../builder/layout.js';
import { remove } from '../../git/files.js';
import { readJson, readText } from '../files.js';
import type { Installer } from './installer.js';
import {
  changedSince,
  copyModuleFolder,
  countPackages,
  findModuleFolders,
  removeModuleFolders,
} from './module-folders.js';
import type { InstallPlan } from './plan.js';

interface Copy {
  key: string;
  /** How many packages each `node_modules` held. */
  folders: Record<string, number>;
}

/**
 * Installs in the clean checkout, where no build ever runs, and gives builds a copy. Each stamp is removed
 * before the work that it vouches for and written after it, so a crash only causes that work to be repeated.
 */
export class Dependencies {
  private intactKey: Promise<string | undefined> | undefined;

  constructor(
    private readonly layout: Layout,
    private readonly installer: Installer,
  ) {}

  /** `checkOutClean` puts the tree that the plan is for in the clean checkout. */
  async install(plan: InstallPlan, checkOutClean: () => Promise<void>, signal?: AbortSignal): Promise<void> {
    const { clean, installedStamp } = this.layout;
    if ((await readText(installedStamp)) === plan.key) return;
    await remove(installedStamp);
    await removeModuleFolders(clean);
    await checkOutClean();
    await this.installer.install(plan, signal);
    await writeFile(installedStamp, plan.key);
  }

  async provideCopy(
    plan: InstallPlan,
    checkOutClean: () => Promise<void>,
    signal?: AbortSignal,
  ): Promise<void> {
    const { clean, checkout, copiedStamp } = this.layout;
    if ((await (this.intactKey ?? this.inspectCopy())) === plan.key) return;
    this.intactKey = undefined;
    await this.install(plan, checkOutClean, signal);
    await remove(copiedStamp);
    await removeModuleFolders(checkout);

    const copy: Copy = { key: plan.key, folders: {} };
    // Both checkouts then hold one tree, so a real folder in the one is not a link in the other.
    await checkOutClean();
    for (const folder of await findModuleFolders(clean)) {
      await mkdir(dirname(join(checkout, folder)), { recursive: true });
      await copyModuleFolder(join(clean, folder), join(checkout, folder));
      copy.folders[folder] = await countPackages(join(checkout, folder)).catch(() => 0);
    }
    await writeFile(copiedStamp, JSON.stringify(copy));
  }

  /** Call after edited code has run. It looks for damage in the background, so that no build waits for it. */
  distrustCopy(): void {
    this.intactKey = this.inspectCopy();
  }

  private async inspectCopy(): Promise<string | undefined> {
    const { checkout, copiedStamp } = this.layout;
    const copy = await readJson<Copy>(copiedStamp);
    try {
      for (const [folder, packages] of Object.entries(copy?.folders ?? {})) {
        const path = join(checkout, folder);
        if ((await countPackages(path)) !== packages || (await changedSince(path, copiedStamp)))
          return undefined;
      }
      return copy?.key;
    } catch {
      return undefined;
    }
  }
}
