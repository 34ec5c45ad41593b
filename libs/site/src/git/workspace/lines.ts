import { WorkspaceRefusal } from './workspace-refusal.js';

const MAX_READ = 30_000;
/** A longer line is numbered as several, so that line numbers reach every part of a minified file. */
const MAX_LINE = 10_000;

/** The line numbers that reading, searching and editing all speak in. */
export class Lines {
  private readonly starts: number[] = [];
  private hasLongLine = false;

  constructor(private readonly text: string) {
    let newline = -1;
    for (let start = 0; start < text.length;) {
      this.starts.push(start);
      if (newline < start) newline = text.includes('\n', start) ? text.indexOf('\n', start) : text.length;
      if (newline - start <= MAX_LINE) {
        start = newline + 1;
      } else {
        this.hasLongLine = true;
        const splitsCharacter = (text.codePointAt(start + MAX_LINE - 1) ?? 0) > 0xffff;
        start += MAX_LINE - Number(splitsCharacter);
      }
    }
  }

  numberAt(offset: number): number {
    return this.starts.findLastIndex((start) => start <= offset) + 1;
  }

  /** The text alone when it is the whole file; otherwise followed by a note on where it lies. */
  excerpt(fromLine = 1, toLine = Infinity): string {
    const count = this.starts.length;
    if (count === 0) return '[The file is empty.]';
    const first = Math.max(1, Math.floor(fromLine));
    const wanted = Math.min(count, Math.floor(toLine));
    if (!(first <= wanted)) {
      throw new WorkspaceRefusal(`The file has lines 1 to ${count}. Ask for a range within them.`);
    }
    const start = this.starts[first - 1] ?? 0;
    const endOf = (line: number) => this.starts[line] ?? this.text.length;
    let last = first;
    while (last < wanted && endOf(last + 1) - start <= MAX_READ) last++;
    const shown = this.text.slice(start, endOf(last));
    if (first === 1 && last === count) return shown;
    const long = this.hasLongLine ? ` A line of over ${MAX_LINE} characters counts as several.` : '';
    const onward = last < count ? ` Read on with fromLine ${last + 1}.` : '';
    return `${shown}\n[Lines ${first} to ${last} of ${count}.${long}${onward}]`;
  }
}
