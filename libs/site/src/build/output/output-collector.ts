import { constants, copyFileSync, linkSync, mkdirSync, type Stats } from 'node:fs';
import { realpath, rename } from 'node:fs/promises';
import { join } from 'node:path';
import type { Site } from '#settings';
import { SiteFailure } from '../../site-failure.js';
import { remove } from '../../git/files.js';
import { isPublicName, isWithin } from '../files.js';
import { inBursts, listOutput, type Listing } from './list-output.js';

const isSource = (name: string) => isPublicName(name) && name !== 'node_modules';
const isSameFile = (a: Stats, b?: Stats) => a.ino === b?.ino && a.ctimeMs === b.ctimeMs && a.size === b.size;

/** Takes a site's output out of the checkout, as plain files that nothing there can change afterwards. */
export class OutputCollector {
  private previous = { directory: '', files: new Map<string, Stats>() };

  constructor(
    private readonly site: Site,
    private readonly prefix: string,
  ) {}

  /** Creates `into`, which the caller then renames to `destination`. */
  async collect(checkout: string, into: string, destination: string, log?: string): Promise<void> {
    const siteFolder = join(await realpath(checkout), this.prefix, '.').replace(/\/$/, '');
    const root = await realpath(join(siteFolder, this.site.output)).catch(() => undefined);
    if (!root) throw this.failure('does not exist', log);
    if (!isWithin(siteFolder, root)) throw this.failure('is a link that leaves the site', log);

    const generated = Boolean(this.site.build) && root !== siteFolder;
    const listing = await listOutput(root, generated ? isPublicName : isSource).catch((error: unknown) => {
      throw this.failure(
        `cannot be read (${(error as NodeJS.ErrnoException).code ?? (error as Error).message})`,
        log,
      );
    });
    if (listing.files.length === 0) throw this.failure('is empty', log);

    if (generated && !listing.linked) {
      for (const path of listing.leftOut) await remove(path);
      await rename(root, into);
    } else {
      await this.copy(listing, into);
      this.previous = {
        directory: destination,
        files: new Map(listing.files.map(({ path, stats }) => [path, stats])),
      };
    }
  }

  private async copy({ folders, files }: Listing, into: string): Promise<void> {
    await inBursts(['', ...folders], (folder) => mkdirSync(`${into}/${folder}`));
    await inBursts(files, ({ path, source, stats }) => {
      if (!this.shareWithPrevious(path, stats, into))
        copyFileSync(source, `${into}/${path}`, constants.COPYFILE_FICLONE);
    });
  }

  /** A file that has not changed since the last build costs a hard link, and no space. */
  private shareWithPrevious(path: string, stats: Stats, into: string): boolean {
    if (!isSameFile(stats, this.previous.files.get(path))) return false;
    try {
      linkSync(`${this.previous.directory}/${path}`, `${into}/${path}`);
      return true;
    } catch {
      return false;
    }
  }

  private failure(problem: string, log?: string): SiteFailure {
    const sentence = `The output folder "${this.site.output}" ${problem}. Check that "output" in the site's entry names the folder with the finished pages.`;
    return new SiteFailure('build_failed', sentence, log);
  }
}
