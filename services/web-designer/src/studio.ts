import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Injectable, Logger, type OnApplicationShutdown } from '@nestjs/common';
import { parseCookie } from 'cookie';
import { previewedTrees, webDesigner } from '#domain';
import { ownVolume, Runtime, Sites } from '#service';
import { type DirectoryLock, listenError, packagePath } from '#settings';
import { Browser, consoleCookie, readBuildName, serveSites, type SiteServer } from '#site';
import { SiteEngine } from './site-engine.js';

const consolePath = '/_/console.js';

/** What the copy that owns the volume holds: each site's engine, the browser, and the server of live sites. */
@Injectable()
export class Studio implements OnApplicationShutdown {
  readonly browser: Browser;
  private readonly engines: Map<string, SiteEngine>;
  private readonly volume: string;
  private readonly logger = new Logger(webDesigner.id);
  private lock?: DirectoryLock;
  private server?: SiteServer;
  private firstBuilds?: Promise<unknown>;

  constructor(
    private readonly runtime: Runtime,
    private readonly sites: Sites,
  ) {
    this.browser = new Browser({ program: runtime.settings.browser });
    this.volume = join(runtime.settings.dataDir, 'sites');
    this.engines = new Map(
      runtime.settings.sites.map((site) => [site.id, new SiteEngine(site, this.volume)]),
    );
  }

  engineOf(siteId: string): SiteEngine | undefined {
    return this.engines.get(siteId);
  }

  async takeOver(signal: AbortSignal): Promise<void> {
    this.lock = await ownVolume(webDesigner.id, this.volume, signal);
    if (!this.lock) return;
    // The queue does not depend on it: a site that deploys elsewhere needs no server here.
    await this.serve().catch((error: unknown) => this.logger.error((error as Error).message));

    const showSite = (engine: SiteEngine) =>
      engine
        .exclusively(() => engine.live(signal))
        .catch(
          (error: unknown) =>
            signal.aborted ||
            this.logger.warn(`${engine.site.id} is not live yet: ${(error as Error).message}`),
        );
    this.firstBuilds = Promise.all([...this.engines.values()].map(showSite));
  }

  async onApplicationShutdown(): Promise<void> {
    await Promise.all([this.server?.close(), this.browser.close(), this.firstBuilds]);
    await this.lock?.release();
  }

  private async serve(): Promise<void> {
    const { runtime } = this;
    const { host, sitesPort: port, sites, sitesUrl } = runtime.settings;
    this.server = await serveSites({
      host,
      port,
      defaultName: () => sites[0]?.id,
      directoryOf: (name) => this.directoryOf(name),
      inject: ({ headers }, name) =>
        this.engines.has(name)
          ? consoleTag(name, parseCookie(headers.cookie ?? '')[consoleCookie])
          : undefined,
      own: {
        [consolePath]: {
          type: 'text/javascript',
          body: readFileSync(packagePath('dist', 'web', 'console.js'), 'utf8'),
        },
      },
    }).catch((error: unknown) => {
      throw listenError(error, { host, port }, 'MUTIRAO_SITES_PORT');
    });
    runtime.sitesUrl = sitesUrl(this.server.port);
  }

  private async directoryOf(name: string): Promise<string | undefined> {
    const { siteId, tree } = readBuildName(name);
    const parts = await this.engines
      .get(siteId)
      ?.parts()
      .catch(() => undefined);
    if (!parts || tree === undefined) return (await parts?.builder.live())?.directory;
    // A change that was discarded is no longer shown, though its build may still be kept.
    return previewedTrees((await this.sites.read(siteId)).site).includes(tree)
      ? parts.builder.outputOf(tree)
      : undefined;
  }
}

/** The cookie holds no secret, only the address of the gateway that set it, so visitors get nothing. */
function consoleTag(siteId: string, gateway: string | undefined): string | undefined {
  if (gateway === undefined || !/^https?:\/\/[\w.:[\]-]+$/.test(gateway)) return undefined;
  return `<script src="${consolePath}" data-site="${siteId}" data-gateway="${gateway}" defer></script>`;
}
