import { type Block, heading, type Inline, md, quotation, stacked } from './markdown.js';
import type { Pack } from './pack.js';

/** A whole Markdown file. */
export function page({ project, words }: Pack, title: Inline, ...content: Block[]): string {
  const body = stacked(content);
  const whole = stacked(
    heading(1, title),
    project.script !== undefined && quotation(words.scripted),
    body.source ? body : md`${words.notYet}`,
  );
  return `${whole.source}\n`;
}
