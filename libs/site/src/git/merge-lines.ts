import { diffArrays } from 'diff';

/** Beyond this many changed lines the search for a diff gets slow, and a clean merge unlikely. */
const MAX_EDITS = 1000;

/** Lines `start` up to `end` of the base give way to `lines`. */
interface Hunk {
  start: number;
  end: number;
  lines: string[];
}

const linesOf = (text: string): string[] => text.match(/[^\n]*\n|[^\n]+/g) ?? [];

function hunksOf(base: string[], changed: string): Hunk[] | undefined {
  const parts = diffArrays(base, linesOf(changed), { maxEditLength: MAX_EDITS });
  if (!parts) return undefined;
  const hunks: Hunk[] = [];
  let position = 0;
  let open: Hunk | undefined;
  for (const { added, removed, value } of parts) {
    if (!added && !removed) open = undefined;
    else if (!open) hunks.push((open = { start: position, end: position, lines: [] }));
    if (!added) position += value.length;
    if (open) open.end = position;
    if (open && added) open.lines.push(...value);
  }
  return hunks;
}

/**
 * Git calls it a conflict when two changes merely touch, as two links added to a menu do.
 * This merges them, and gives up only where they share a line or insert at the same place.
 */
export function mergeLines(base: string, ours: string, theirs: string): string | undefined {
  const lines = linesOf(base);
  const [left, right] = [hunksOf(lines, ours), hunksOf(lines, theirs)];
  if (!left || !right) return undefined;
  let merged = '';
  let previous: Hunk | undefined;
  for (const hunk of [...left, ...right].sort((a, b) => a.start - b.start || a.end - b.end)) {
    if (previous && (hunk.start < previous.end || hunk.end === previous.start)) return undefined;
    merged += lines.slice(previous?.end ?? 0, hunk.start).join('');
    if (merged !== '' && !merged.endsWith('\n')) return undefined;
    merged += hunk.lines.join('');
    previous = hunk;
  }
  return merged + lines.slice(previous?.end ?? 0).join('');
}
