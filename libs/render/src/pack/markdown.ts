/** Source that is safe to emit. A plain string is always text, and is escaped on its way in. */
export class Markdown {
  constructor(readonly source: string) {}
}

export type Inline = string | number | Markdown;
/** Whatever is absent or empty is left out, so that optional parts need no branches. */
export type Block = Markdown | false | undefined | Block[];

// Escaped here because a syntax-tree serialiser took over a second on the largest backlog alone.
// The spec holds these patterns to a real GFM parser.
const markup = /[\\`*[\]<>|~#$]|&(?=#?\w+;)|(?<![a-z\d])_|_(?![a-z\d])/gi;
const blockOpener = /^(\d*)((?<=\d)[.)]|(?<!\d)[-+=:])/;
const address = /:\/\/|www\.|@/i;

const escapeMarkup = (text: string) => text.replace(markup, '\\$&');

/** GitHub links a bare address even when it is escaped, but not inside a code span. */
function escapeWord(word: string): string {
  if (!address.test(word)) return escapeMarkup(word);
  const end = word.search(/[.,;!?)]{0,3}$/);
  return `\`${word.slice(0, end)}\`${word.slice(end)}`;
}

function escape(text: string): string {
  const line = text.replace(/[\s\p{Cc}]{2,}|[^\S ]|\p{Cc}/gu, ' ').trim();
  const escaped = address.test(line) ? line.replace(/[^ `|\\]+|[`|\\]/g, escapeWord) : escapeMarkup(line);
  return escaped.replace(blockOpener, '$1\\$2');
}

const sourceOf = (part: Inline): string => (part instanceof Markdown ? part.source : escape(String(part)));

/**
 * The template is Markdown; what goes into it is text, on one line.
 * It is trimmed, because Prettier puts a template with no values on lines of its own.
 */
export const md = (template: TemplateStringsArray, ...parts: Inline[]): Markdown =>
  new Markdown(
    parts
      .reduce<string>(
        (source, part, index) => source + sourceOf(part) + (template[index + 1] ?? ''),
        template[0] ?? '',
      )
      .trim(),
  );

export const joined = (parts: readonly Inline[], separator = ', '): Markdown =>
  new Markdown(parts.map(sourceOf).join(separator));

export const heading = (depth: 1 | 2 | 3 | 4, title: Inline): Markdown =>
  new Markdown(`${'#'.repeat(depth)} ${sourceOf(title)}`);

/** Text that keeps its paragraphs and line breaks. */
export const prose = (text = ''): Markdown =>
  new Markdown(
    text
      .split(/\n\s*\n/)
      .map((paragraph) => paragraph.split('\n').map(escape).filter(Boolean).join('\\\n'))
      .filter(Boolean)
      .join('\n\n'),
  );

export const quotation = (text: Inline): Markdown => md`> ${text}`;

export const bullets = (items: readonly Inline[]): Markdown =>
  new Markdown(items.map((item) => `- ${sourceOf(item)}`).join('\n'));

export const numbered = (items: readonly Inline[]): Markdown =>
  new Markdown(items.map((item, index) => `${index + 1}. ${sourceOf(item)}`).join('\n'));

/** A list item with a list of its own under it. */
export const nested = (item: Inline, ...lists: Markdown[]): Markdown =>
  new Markdown(
    [sourceOf(item), ...lists.flatMap(({ source }) => (source ? source.split('\n') : []))].join('\n  '),
  );

export type Fact = [label: string, value: Inline | undefined];

/** A list of labelled values, without those that are empty. */
export const facts = (entries: Fact[]): Markdown =>
  bullets(
    entries.flatMap(([label, value = '']) => {
      const shown = md`${value}`;
      return shown.source ? md`**${label}:** ${shown}` : [];
    }),
  );

export function table(header: string[], rows: Inline[][]): Markdown {
  const line = (cells: Inline[]) => `| ${cells.map((cell) => sourceOf(cell) || '—').join(' | ')} |`;
  const rule = `|${' --- |'.repeat(header.length)}`;
  return new Markdown(rows.length === 0 ? '' : [line(header), rule, ...rows.map(line)].join('\n'));
}

/** Diagram labels hold no backtick or line break, so none can close the fence. */
export const mermaidFence = (diagram: string | undefined): Block =>
  diagram !== undefined && new Markdown(`\`\`\`mermaid\n${diagram}\n\`\`\``);

function sourcesOf(block: Block): string[] {
  if (Array.isArray(block)) return block.flatMap(sourcesOf);
  return block && block.source ? [block.source] : [];
}

export const stacked = (...blocks: Block[]): Markdown => new Markdown(sourcesOf(blocks).join('\n\n'));

/** A heading with its body, or nothing when the body is empty. */
export function section(depth: 2 | 3 | 4, title: Inline, ...blocks: Block[]): Block {
  const body = stacked(blocks);
  return body.source !== '' && [heading(depth, title), body];
}
