import { stripVTControlCharacters } from 'node:util';

const KEPT = 256_000;
const SHOWN_START = 2_000;
const SHOWN_END = 10_000;

/** What a command printed, in bounded memory, made fit to show to a person or a model. */
export class CommandLog {
  private raw = '';
  private overflowed = false;

  constructor(private readonly secrets: string[]) {}

  add(text: string): void {
    this.raw += text;
    if (this.raw.length < 2 * KEPT) return;
    this.raw = this.raw.slice(-KEPT);
    this.overflowed = true;
  }

  text(): string {
    const longestFirst = this.secrets.filter(Boolean).sort((a, b) => b.length - a.length);
    let text = stripVTControlCharacters(this.raw);
    for (const secret of longestFirst) text = text.replaceAll(secret, '***');
    // The cut may have fallen inside a secret, whose remainder no longer matches.
    if (this.overflowed) text = text.slice(longestFirst[0]?.length ?? 0);
    text = text
      .replace(/\r\n?/g, '\n')
      .replace(/[^\P{Cc}\n\t]/gu, '')
      .trim();
    if (!this.overflowed && text.length <= SHOWN_START + SHOWN_END) return text;
    const start = this.overflowed ? '' : `${text.slice(0, SHOWN_START)}\n`;
    return `${start}[… part of the log is left out …]\n${text.slice(-SHOWN_END)}`.toWellFormed();
  }
}
