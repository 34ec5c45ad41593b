import { mkdir } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import type { Site } from '#settings';
import { inTurn } from '../../git/in-turn.js';
import { removeEditable } from './remove-editable.js';
import { SiteFailure } from '../../site-failure.js';
import { Dependencies } from '../install/dependencies.js';
import { Installer } from '../install/installer.js';
import { planInstall } from '../install/plan.js';
import { OutputCollector } from '../output/output-collector.js';
import { placeOutput } from '../output/place-output.js';
import { inShell, Sandbox, type Job } from '../sandbox/sandbox.js';
import { BuildStore, type Built } from './build-store.js';
import { layoutOf, type Layout } from './layout.js';

export interface SiteSource {
  /** The site's folder within its repository. */
  prefix: string;
  /** Makes a persistent directory hold exactly that git tree, sparing `node_modules`. */
  checkout(tree: string, directory: string): Promise<void>;
}

export type RunInCheckout = (
  command: string[],
  options: { env: Record<string, string>; readable: string[] },
) => Promise<{ ok: boolean; log: string }>;

/** Builds and publishes one site. Its methods take turns, but for `live` and `outputOf`, which never wait. */
export class SiteBuilder {
  private readonly layout: Layout;
  private readonly sandbox: Sandbox;
  private readonly installer: Installer;
  private readonly dependencies: Dependencies;
  private readonly store: BuildStore;
  private readonly output: OutputCollector;

  constructor(
    private readonly site: Site,
    private readonly directory: string,
    private readonly source: SiteSource,
    /** More folders to hide, such as the data folder. It matters only if they lie under `/usr`. */
    hidden: string[] = [],
  ) {
    const repository = resolve(
      site.path,
      ...source.prefix.split('/').flatMap((name) => (/^\.?$/.test(name) ? [] : '..')),
    );
    this.layout = layoutOf(directory);
    this.sandbox = new Sandbox({
      isolate: site.sandbox,
      hidden: [repository, directory, ...hidden],
      scratch: this.layout.scratch,
    });
    this.installer = new Installer(site, this.layout, this.sandbox);
    this.dependencies = new Dependencies(this.layout, this.installer);
    this.store = new BuildStore(site, this.layout);
    this.output = new OutputCollector(site, source.prefix);
  }

  /** `afresh` builds even a tree that was built before, whose build may fetch content or depend on the date. */
  build(tree: string, signal?: AbortSignal, { afresh = false } = {}): Promise<Built> {
    return inTurn(this.layout.builds, async () => {
      signal?.throwIfAborted();
      const isKept = await this.store.reuse(tree);
      const directory = this.store.pathOf(tree, isKept && afresh ? Date.now().toString(36) : '');
      if (isKept && !afresh) return { tree, directory, ms: 0 };

      await this.checkOut(tree, this.layout.checkout);
      const { ms, log } = await this.runBuild(tree, signal);
      await this.store.add(directory, (into) =>
        this.output.collect(this.layout.checkout, into, directory, log),
      );
      return { tree, directory, ms };
    });
  }

  /** For git hooks. `use` holds the turn, so it must not wait for another method of this builder. */
  inCheckout(tree: string, use: (directory: string, run: RunInCheckout) => Promise<void>): Promise<void> {
    return inTurn(this.layout.builds, async () => {
      await this.checkOut(tree, this.layout.checkout);
      let prepared: ReturnType<SiteBuilder['prepareCheckout']> | undefined;
      try {
        await use(this.layout.checkout, async (command, { env, readable }) => {
          const job = await (prepared ??= this.prepareCheckout(tree));
          const { ok, log } = await this.sandbox.run({
            ...job,
            command,
            env: { ...job.env, ...env },
            readable: [...job.readable, ...readable],
          });
          return { ok, log };
        });
      } finally {
        if (prepared) this.dependencies.distrustCopy();
      }
    });
  }

  goLive(built: Built): Promise<void> {
    return inTurn(this.layout.builds, () => this.store.goLive(built));
  }

  live(): Promise<Built | undefined> {
    return this.store.live();
  }

  async deploy(built: Built, signal?: AbortSignal): Promise<void> {
    const { publish, publishEnv } = this.site;
    if (!publish) return;
    await inTurn(this.layout.builds, async () => {
      this.store.requireKept(built);
      const job = await this.prepareDeploy(built, signal);
      const given = publishEnv.flatMap((name) =>
        process.env[name] ? [[name, process.env[name]] as const] : [],
      );
      const unset = publishEnv.filter((name) => !process.env[name]);
      await this.sandbox.runOrFail(
        {
          ...job,
          command: inShell(publish),
          env: { ...job.env, ...Object.fromEntries(given) },
          secrets: given.flatMap(([, value]) => [value, encodeURIComponent(value)]),
        },
        {
          reason: 'publish_failed',
          what: 'The deploy',
          remedy: unset.length
            ? `Set ${unset.join(', ')} in Mutirão's environment, then retry.`
            : 'Mend what its log shows, then retry. It sees only the variables named in "publishEnv".',
        },
      );
    });
  }

  outputOf(tree: string): string {
    return this.store.pathOf(tree);
  }

  /** Removes every build but the live one, these trees and the few newest. */
  prune(keep: string[]): Promise<void> {
    return inTurn(this.layout.builds, () => this.store.prune(keep));
  }

  private async runBuild(tree: string, signal?: AbortSignal): Promise<{ ms: number; log?: string }> {
    const { build, buildNetwork: network } = this.site;
    if (!build) return { ms: 0 };
    const started = performance.now();
    const job = await this.prepareCheckout(tree, signal);
    try {
      const log = await this.sandbox.runOrFail(
        { ...job, command: inShell(build), cwd: this.source.prefix, network },
        {
          reason: 'build_failed',
          what: 'The build',
          remedy: `Mend what its log shows.${network ? '' : ` If it has to fetch content, put "buildNetwork": true in the site's entry.`}`,
        },
      );
      return { ms: Math.ceil(performance.now() - started), log };
    } finally {
      this.dependencies.distrustCopy();
    }
  }

  /** Gives the checkout, which holds `tree`, its dependencies, and returns what jobs in it have in common. */
  private async prepareCheckout(tree: string, signal?: AbortSignal) {
    const { checkout, clean } = this.layout;
    const plan = await planInstall(this.site, checkout, this.source.prefix);
    if (plan.command) await this.dependencies.provideCopy(plan, () => this.checkOut(tree, clean), signal);
    const tools = await this.installer.toolsFor(plan, signal);
    const env = { ...tools.env, ...this.site.buildEnv };
    return { ...tools, env, root: checkout, timeoutSeconds: this.site.buildTimeoutSeconds, signal };
  }

  private async prepareDeploy(built: Built, signal?: AbortSignal): Promise<Omit<Job, 'command'>> {
    const { checkout, clean } = this.layout;
    const { prefix } = this.source;
    const { output, build, buildTimeoutSeconds: timeoutSeconds } = this.site;
    const checkOutClean = () => this.checkOut(built.tree, clean);
    try {
      await checkOutClean();
      const plan = await planInstall(this.site, clean, prefix);
      if (plan.command) await this.dependencies.install(plan, checkOutClean, signal);
      if (build) await removeEditable(this.site, join(clean, prefix));
      if (build) await placeOutput(built.directory, clean, join(prefix, output), output !== '.');
      const tools = await this.installer.toolsFor(plan, signal);
      return { ...tools, root: clean, rootAt: checkout, cwd: prefix, network: true, timeoutSeconds, signal };
    } catch (error) {
      const isInstall = error instanceof SiteFailure && error.reason === 'install_failed';
      throw isInstall ? new SiteFailure('publish_failed', error.message, error.log) : error;
    }
  }

  private async checkOut(tree: string, into: string): Promise<void> {
    await mkdir(this.directory, { recursive: true, mode: 0o700 });
    await mkdir(into, { recursive: true });
    await this.source.checkout(tree, into);
  }
}
