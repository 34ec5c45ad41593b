import { availableParallelism } from 'node:os';
import type { ObjectReader } from '../object-reader.js';
import { Lines } from './lines.js';
import { MAX_TEXT_BYTES, plain } from './text-file.js';
import { WorkspaceRefusal } from './workspace-refusal.js';

const MAX_QUERY = 500;
const MAX_ROWS = 80;
const MAX_ROWS_PER_FILE = 8;
const CONTEXT = 100;
const FIRST_BATCH = 100;
/** Left to itself git starts one for each of the host's cores, whatever a container may use, and they share a lock. */
const THREADS = Math.min(4, availableParallelism());

export interface Searchable {
  /** As the model knows it. */
  path: string;
  id: string;
}

const spellings = (text: string): string[] => [...new Set([text.normalize('NFC'), text.normalize('NFD')])];

function patternOf(query: string): RegExp {
  const literal = (text: string) => text.replace(/[\\^$.*+?()[\]{}|/]/g, '\\$&');
  const characters = Array.from(query, (character) => `(?:${spellings(character).map(literal).join('|')})`);
  return new RegExp(characters.join(''), 'giu');
}

/** Git folds the case of ASCII alone, so it only narrows the files down: every match holds one of these. */
function cluesOf(query: string): string[] {
  const [longest] = (query.match(/[ -~]+/g) ?? []).sort((a, b) => b.length - a.length);
  const other = /\P{ASCII}/u.exec(query)?.[0];
  if (longest && (longest.length > 2 || !other)) return [longest];
  return other ? [other, other.toLowerCase(), other.toUpperCase()].flatMap(spellings) : [''];
}

function rowsOf(path: string, text: string, pattern: RegExp): string[] {
  const rows = [];
  let lines: Lines | undefined;
  let shownUpTo = 0;
  for (const { index, 0: match } of text.matchAll(pattern)) {
    if (index < shownUpTo) continue;
    if (rows.length === MAX_ROWS_PER_FILE) return [...rows, `${path}: [more matches; read the file]`];
    const before = /.*$/.exec(text.slice(Math.max(0, index - CONTEXT), index))?.[0] ?? '';
    const after = /^.*/.exec(text.slice(index, index + match.length + CONTEXT))?.[0] ?? '';
    shownUpTo = index + after.length;
    lines ??= new Lines(text);
    rows.push(`${path}:${lines.numberAt(index)}: ${(before + after).trim().toWellFormed()}`);
  }
  return rows;
}

/** Searches the files of a tree for which `visible`, given a path of the repository, has an answer. */
export async function search(
  store: ObjectReader,
  { tree, folder, query }: { tree: string; folder: string; query: string },
  visible: (path: string) => Searchable | undefined,
  textOf: (content: Buffer) => string | undefined,
): Promise<string> {
  const wanted = plain(query).normalize();
  if (wanted.trim() === '' || wanted.length > MAX_QUERY || /[\0\p{Cs}]/u.test(wanted)) {
    throw new WorkspaceRefusal(`Search for some text, of up to ${MAX_QUERY} characters.`);
  }
  const clues = [...new Set(cluesOf(wanted))].flatMap((clue) => ['-e', clue]);
  const args = [
    'grep',
    `--threads=${THREADS}`,
    '--no-color',
    '--full-name',
    '-l',
    '-z',
    '-I',
    '-i',
    '-F',
    ...clues,
    tree,
    '--',
    `:(literal)${folder || '.'}`,
  ];
  const pattern = patternOf(wanted);
  const rows: string[] = [];
  // Batches grow, because a common word fills the page at once and a rare one may need every candidate.
  for await (const names of store.git.batches(args, FIRST_BATCH)) {
    const batch = names.flatMap((name) => visible(name.slice(tree.length + 1)) ?? []);
    const sizes = await store.sizesOf(batch);
    const readable = batch.filter((_, index) => Number(sizes[index]) <= MAX_TEXT_BYTES);
    for (const { path, content } of await store.withContent(readable)) {
      rows.push(...rowsOf(path, textOf(content) ?? '', pattern));
      if (rows.length <= MAX_ROWS) continue;
      return [
        ...rows.slice(0, MAX_ROWS),
        '[There are more matches. Search for longer text, or give a path to search within.]',
      ].join('\n');
    }
  }
  return rows.join('\n') || 'No matches. The search is for literal text, so try fewer words.';
}
