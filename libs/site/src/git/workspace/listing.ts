import { pathIn } from '../folder-index.js';

const MAX_ROWS = 300;
const MAX_CHARACTERS = 15_000;
const PAGE = /^(.*)#([1-9]\d*)$/;

/** `posts#2` is the second page of the folder `posts`. */
export function pageOf(path: string): { folder: string; page: number } {
  const [, folder = path, page = '1'] = PAGE.exec(path) ?? [];
  return { folder, page: Number(page) };
}

/** One row for each file down to `depth`, and one with a count for each folder below that. */
function rowsAt(files: string[], depth: number): string[] {
  const counts = new Map<string, number>();
  for (const file of files) {
    let end = 0;
    for (let level = 0; level < depth; level++) end = file.indexOf('/', end) + 1 || file.length;
    const row = file.slice(0, end);
    counts.set(row, (counts.get(row) ?? 0) + 1);
  }
  return [...counts].map(([row, count]) =>
    row.endsWith('/') ? `${row} (${count} ${count === 1 ? 'file' : 'files'})` : row,
  );
}

function paginate(rows: string[]): string[][] {
  const pages: string[][] = [];
  let size = 0;
  for (const row of rows) {
    const current = pages.at(-1);
    size += row.length;
    if (current && current.length < MAX_ROWS && size <= MAX_CHARACTERS) {
      current.push(row);
    } else {
      pages.push([row]);
      size = row.length;
    }
  }
  return pages;
}

/** As many levels of `files`, which are relative to `folder`, as fit on one page. */
export function listing(folder: string, files: string[], page: number, deepest = Infinity): string {
  const pagesAt = (depth: number) => paginate(rowsAt(files, depth).map((row) => pathIn(folder, row)));
  const hasFolders = (rows: string[] = []) => rows.some((row) => /\/ \(\d+ files?\)$/.test(row));
  let pages = pagesAt(1);
  for (let depth = 2; depth <= deepest && pages.length === 1 && hasFolders(pages[0]); depth++) {
    const deeper = pagesAt(depth);
    if (deeper.length > 1) break;
    pages = deeper;
  }
  const shown = Math.min(page, pages.length);
  const rows = pages[shown - 1] ?? [];
  const notes = [];
  if (hasFolders(rows)) notes.push('[List a folder to see its files.]');
  if (shown < pages.length) {
    notes.push(`[Page ${shown} of ${pages.length}. List "${folder}#${shown + 1}" for the next.]`);
  }
  return [...rows, ...notes].join('\n');
}
