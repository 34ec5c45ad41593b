import { dirname, join } from 'node:path';
import { provideExampleSite } from '#example';
import { TurnTaking } from '#log';
import type { Site } from '#settings';
import { type Built, SiteBuilder, SiteRepository } from '#site';

export interface SiteParts {
  repository: SiteRepository;
  builder: SiteBuilder;
}

/** One site's private repository and builds, under the service's volume. */
export class SiteEngine {
  private opening?: Promise<SiteParts>;
  private readonly lock = new TurnTaking();

  constructor(
    readonly site: Site,
    private readonly volume: string,
  ) {}

  /** A site that cannot be opened is tried again each time, since its owner may mend it meanwhile. */
  parts(): Promise<SiteParts> {
    this.opening ??= this.open().catch((error: unknown) => {
      this.opening = undefined;
      throw error;
    });
    return this.opening;
  }

  /** One piece of work at a time, also while a cancelled task is still winding down. */
  exclusively<T>(work: () => Promise<T>): Promise<T> {
    return this.lock.run(this.site.id, work);
  }

  /** What is live, or else the branch as it stands, built and made live. */
  async live(signal: AbortSignal): Promise<Built> {
    const { repository, builder } = await this.parts();
    const live = await builder.live();
    if (live) return live;
    const built = await builder.build(await repository.treeOf(await repository.tip()), signal);
    await builder.goLive(built);
    return built;
  }

  private async open(): Promise<SiteParts> {
    const { site } = this;
    if (site.scripted) await provideExampleSite(site.path);
    const folder = join(this.volume, site.id);
    const repository = await SiteRepository.open(site, join(folder, 'git'));
    return {
      repository,
      builder: new SiteBuilder(site, join(folder, 'build'), repository, [dirname(this.volume)]),
    };
  }
}
