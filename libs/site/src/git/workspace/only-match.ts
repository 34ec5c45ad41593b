import { Lines } from './lines.js';
import { WorkspaceRefusal } from './workspace-refusal.js';

const MAX_NAMED = 20;

/** Overlapping matches count, since each is a different edit. */
function offsetsOf(text: string, wanted: string): number[] {
  const offsets = [];
  let at = text.indexOf(wanted);
  while (at >= 0 && offsets.length <= MAX_NAMED) {
    offsets.push(at);
    at = text.indexOf(wanted, at + 1);
  }
  return offsets;
}

/** Where `oldText` lies in the text of the file at `path`, provided that there is one such place. */
export function onlyMatch(path: string, text: string, oldText: string): { start: number; end: number } {
  if (oldText === '') throw new WorkspaceRefusal('oldText is empty. Quote the text to replace.');
  // A model cannot see how the file stores its accents.
  const wanted = [oldText, oldText.normalize('NFC'), oldText.normalize('NFD')].find((form) =>
    text.includes(form),
  );
  if (wanted === undefined) {
    throw new WorkspaceRefusal(
      `oldText is not in ${path}. Read the file and copy the text, spaces included.`,
    );
  }
  const offsets = offsetsOf(text, wanted);
  const [start = 0] = offsets;
  if (offsets.length === 1) return { start, end: start + wanted.length };
  const lines = new Lines(text);
  const numbers = new Set(offsets.slice(0, MAX_NAMED).map((offset) => lines.numberAt(offset)));
  const times = offsets.length > MAX_NAMED ? `more than ${MAX_NAMED}` : offsets.length;
  throw new WorkspaceRefusal(
    `oldText matches ${times} times in ${path}, on lines ${[...numbers].join(', ')}. Add the text around the one you mean.`,
  );
}
