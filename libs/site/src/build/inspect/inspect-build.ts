import { readFileSync, type Stats } from 'node:fs';
import { realpath, stat } from 'node:fs/promises';
import { LRUCache } from 'lru-cache';
import { inBursts, listOutput } from '../output/list-output.js';
import { decode, isHtml, pageOf, resolvePath } from '../serve/resolve-path.js';
import type { Finding } from './finding.js';
import { readPage, type PageFacts } from './read-page.js';

export interface Inspection {
  /** URL paths, such as `/`, `/about/` and `/menu.html`. */
  pages: string[];
  findings: Finding[];
}

const ORIGIN = 'http://site.invalid';
const LONGEST_SUBJECT = 300;
const PAGES_AT_A_TIME = 20;

const inspections = new LRUCache<string, Inspection>({ max: 32 });
// By inode, since builds share the files that did not change.
const factsByFile = new LRUCache<string, PageFacts>({ max: 20_000 });

/** Reads a finished build, without running it. A build never changes, so the answer is remembered. */
export async function inspectBuild(directory: string): Promise<Inspection> {
  const root = await realpath(directory);
  const { ino, birthtimeMs } = await stat(root);
  const key = `${root} ${ino} ${birthtimeMs}`;
  const inspection = inspections.get(key) ?? (await inspect(root));
  inspections.set(key, inspection);
  return { pages: [...inspection.pages], findings: [...inspection.findings] };
}

async function inspect(root: string): Promise<Inspection> {
  const { files } = await listOutput(root);
  const paths = new Set(files.map(({ path }) => path));
  const pages = files
    .filter(({ path }) => isHtml(path))
    .map((file) => ({ ...file, page: pageOf(file.path) }))
    .sort((a, b) => (a.page < b.page ? -1 : 1));

  const findings: Finding[] = [];
  await inBursts(
    pages,
    ({ page, source, stats }) =>
      findings.push(...findingsOf(page, factsOf(source, stats), (file) => paths.has(file))),
    PAGES_AT_A_TIME,
  );
  return { pages: pages.map(({ page }) => page), findings };
}

function factsOf(file: string, { dev, ino, size, mtimeMs, birthtimeMs }: Stats): PageFacts {
  const key = [dev, ino, size, mtimeMs, birthtimeMs].join(' ');
  const facts = factsByFile.get(key) ?? readPage(readFileSync(file, 'utf8'));
  factsByFile.set(key, facts);
  return facts;
}

function findingsOf(page: string, facts: PageFacts, hasFile: (file: string) => boolean): Finding[] {
  const found = new Map<string, Finding>();
  const report = (category: Finding['category'], subject: string, detail: string) =>
    found.set(`${category} ${subject}`, { category, page, subject, detail });

  const base = URL.parse(facts.base ?? '', ORIGIN + page)?.href ?? ORIGIN + page;
  const missing = (references: string[]) =>
    [...new Set(references)].flatMap((reference) => {
      const url = URL.parse(reference, base);
      const isMissing = url?.origin === ORIGIN && !resolvePath(url.pathname, hasFile);
      return isMissing ? [decode(url.pathname) ?? url.pathname] : [];
    });

  for (const target of missing(facts.links))
    report('broken_link', target, `The link to ${target} leads nowhere.`);
  for (const target of missing(facts.images))
    report('missing_image', target, `The image ${target} does not exist.`);
  for (const source of facts.imagesWithoutAlt.map((source) => source.slice(0, LONGEST_SUBJECT))) {
    report('alt_text', source, `The image ${source} has no alt text.`);
  }
  if (!facts.isStub && !facts.hasTitle) report('title', '', 'The page has no title.');
  if (!facts.isStub && !facts.hasDescription) report('description', '', 'The page has no description.');
  return [...found.values()];
}
