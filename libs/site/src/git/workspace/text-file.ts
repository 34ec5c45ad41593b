import { isUtf8 } from 'node:buffer';
import { pointedDigest } from '../lfs.js';
import { lineEndingOf } from '../line-endings.js';

const BOM = '\ufeff';
/** A larger file is data, and is neither read nor searched. */
export const MAX_TEXT_BYTES = 20_000_000;

/** Text as a model reads and writes it: no byte-order mark, and \n for every line ending. */
export const plain = (text: string): string => text.replace(/^\ufeff/, '').replaceAll('\r\n', '\n');

/** A UTF-8 file, changed through its plain form without disturbing the bytes around the change. */
export class TextFile {
  readonly text: string;

  private constructor(private readonly raw: string) {
    this.text = plain(raw);
  }

  static of(content: Buffer): TextFile | undefined {
    const isText = isUtf8(content) && !content.includes(0) && !pointedDigest(content);
    return isText ? new TextFile(content.toString()) : undefined;
  }

  /** The whole file, with `text` from `start` up to `end` replaced. */
  replace(start: number, end: number, replacement: string): string {
    // What the two have in common keeps its bytes, which matters where line endings are mixed.
    let [head, tail] = [0, 0];
    const most = Math.min(end - start, replacement.length);
    while (head < most && this.text[start + head] === replacement[head]) head++;
    while (head + tail < most && this.text[end - 1 - tail] === replacement.at(-1 - tail)) tail++;
    const middle = replacement
      .slice(head, replacement.length - tail)
      .replaceAll('\n', lineEndingOf(this.raw));
    return (
      this.raw.slice(0, this.rawOffset(start + head)) + middle + this.raw.slice(this.rawOffset(end - tail))
    );
  }

  private rawOffset(offset: number): number {
    let raw = this.raw.startsWith(BOM) ? 1 : 0;
    for (let seen = 0; seen < offset; seen++) raw += this.raw.startsWith('\r\n', raw) ? 2 : 1;
    return raw;
  }
}
