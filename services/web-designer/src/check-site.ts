import { createHash } from 'node:crypto';
import { type Finding, recordCheck, siteEvents } from '#domain';
import { inspectBuild, SiteFailure } from '#site';
import type { DesignerState } from './memory.js';
import type { SiteEngine } from './site-engine.js';
import { type Crew, designer } from './task/task-run.js';

/** The browser takes about a second a page, so it looks at the pages last changed, and then at the first few. */
const pagesInBrowser = 12;

/** Checks the live build. Its result is recorded only if the site has not moved on meanwhile. */
export async function checkSite(
  { site: state }: DesignerState,
  engine: SiteEngine,
  crew: Crew,
  signal: AbortSignal,
): Promise<void> {
  const { site } = engine;
  const recent = Object.values(state.tasks)
    .flatMap(({ published }) => published?.path ?? [])
    .reverse();
  const found = await findingsOf(engine, recent, crew, signal).catch((error: unknown) => {
    if (error instanceof SiteFailure || signal.aborted) return (error as Error).message;
    throw error;
  });
  if (signal.aborted) return;

  const policy = { autofix: crew.runtime.modelServer ? site.qa.autofix : [], review: site.mode === 'review' };
  await crew.sites.commit(
    site.id,
    (latest) => {
      if (latest.site.seq !== state.seq) return [];
      if (typeof found !== 'string') return recordCheck(latest.site, found, policy, designer);
      return [siteEvents(designer, null)('qa.checked', { findings: [], omitted: 0, failure: found })];
    },
    signal,
  );
}

async function findingsOf(
  engine: SiteEngine,
  recent: string[],
  { browser }: Crew,
  signal: AbortSignal,
): Promise<Finding[]> {
  const { directory } = await engine.exclusively(() => engine.live(signal));
  const { pages, findings } = await inspectBuild(directory);
  const all = [...findings];
  for (const page of [...new Set([...recent.filter((path) => pages.includes(path)), ...pages])].slice(
    0,
    pagesInBrowser,
  )) {
    signal.throwIfAborted();
    all.push(...(await browser.accessibility(directory, [page])));
  }
  const idOf = ({ category, page, subject }: Omit<Finding, 'id'>) =>
    createHash('sha256')
      .update(JSON.stringify([category, page, subject]))
      .digest('hex')
      .slice(0, 16);
  const clipped = all.map((finding) => ({
    ...finding,
    id: idOf(finding),
    subject: finding.subject.slice(0, 300),
    detail: finding.detail.slice(0, 500),
  }));
  return [...new Map(clipped.map((finding) => [finding.id, finding])).values()];
}
