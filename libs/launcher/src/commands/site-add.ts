import { basename } from 'node:path';
import { webDesigner } from '#domain';
import {
  exampleSiteId,
  loadSettings,
  SetupError,
  type Site,
  siteOf,
  sitesConfig,
  validated,
} from '#settings';
import { proposeSite, provideSandbox, SiteFailure } from '#site';
import { checkNewEntry, idFor, writeEntry } from '../sites/config-entry.js';
import { type ScratchSite, uncommittedWarning, withScratchSite } from '../sites/scratch-site.js';
import { tryBuild } from '../sites/try-build.js';
import { withLog } from '../sites/with-log.js';
import { stopSignal } from '../stop-signal.js';

export async function addSite(path: string, options: { id?: string; name?: string }): Promise<void> {
  await declare(path, options).catch((error: unknown) => {
    if (!(error instanceof SiteFailure)) throw error;
    throw new SetupError(withLog(`${error.message} Nothing was added.`, error.log));
  });
}

async function declare(path: string, options: { id?: string; name?: string }): Promise<void> {
  const { configPath, dataDir, roster } = loadSettings(process.env, process.cwd(), {
    configMayBeAbsent: true,
  });
  const proposed = await proposeSite(path);
  const entry = { ...proposed, name: options.name ?? proposed.name };
  const id = options.id ?? idFor(basename(entry.path), 'site');
  validated(sitesConfig, { [id]: entry }, 'The new site');
  // The example's tasks stay in the log under its id, and would show as this site's.
  if (id === exampleSiteId)
    throw new SetupError(`"${id}" is the worked example's id. Choose another with --id.`);
  checkNewEntry(configPath, 'site', id);
  const site = siteOf(id, entry);

  await withScratchSite(site, dataDir, async (scratch) => {
    // A proposal that does not build is written too: editing it is how it gets mended.
    const failure = await reportTrial(site, scratch);
    const written = await writeEntry(configPath, 'site', id, {
      ...entry,
      branch: await scratch.repository.branch(),
    });
    console.log(`\nAdded "${id}" to ${configPath}:\n${JSON.stringify(written, null, 2)}\n`);

    const warning = await uncommittedWarning(scratch);
    if (warning) console.log(warning);
    if (!roster.includes(webDesigner.id))
      console.log(`Add "${webDesigner.id}" to "agents" in that file too.`);
    if (failure) {
      throw new SetupError(
        `${withLog(failure.message, failure.log)}\nCommit a fix to the site, or edit "build", "install" or "output" ` +
          `under "sites.${id}" in ${configPath}. Then restart Mutirão, and try "mutirao site rebuild ${id}".`,
      );
    }
    console.log(`Restart Mutirão to take it on. Then try: mutirao brief "…" --site ${id}`);
  });
}

async function reportTrial(site: Site, scratch: ScratchSite): Promise<SiteFailure | undefined> {
  const interruption = new AbortController();
  void stopSignal().then(() => interruption.abort());
  console.log(
    site.build ? `Trying "${site.build}" on the last commit…` : 'No build: the committed files are the site.',
  );
  try {
    if (site.build) await provideSandbox(console.log);
    const { pages, changelogFile } = await tryBuild(scratch, interruption.signal);
    interruption.signal.throwIfAborted();
    console.log(
      pages === 0
        ? `No HTML page is in "${site.output}". Check "build" and "output" in the entry.`
        : `The site has ${pages} ${pages === 1 ? 'page' : 'pages'}.`,
    );
    console.log(
      changelogFile === undefined
        ? `The build does not publish ${site.changelog}. It is committed all the same; for visitors to see it, set "changelog" to a file that the build publishes.`
        : `The changelog, ${site.changelog}, is published as /${changelogFile}.`,
    );
    return undefined;
  } catch (error) {
    if (interruption.signal.aborted) throw new SetupError('Interrupted. Nothing was added.');
    if (error instanceof SiteFailure) return error;
    throw error;
  }
}
