const oneLine = (text: string) => text.replace(/[\s\p{Cc}]+/gu, ' ').trim();

/** Jira counts UTF-16 units. The cut falls between graphemes, so that no letter or emoji is broken. */
function clipped(text: string, most: number): string {
  if (text.length <= most) return text;
  const cut = new Intl.Segmenter('en').segment(text).containing(most - 1)?.index;
  return `${text.slice(0, cut)}…`;
}

export const jiraSummary = (text: string): string => clipped(oneLine(text), 255);

// Jira reads a description as wiki markup: macros, links, tables, images, emphasis, and lists or headings at a line's start.
const wikiMarkup =
  /[{}[\]|]|[!*^~](?=\S)|(?<![\p{L}\p{N}])[-+_](?=\S)|\?(?=\?)|^[-*#]|(?<=^(?:h[1-6]|bq))\./gu;
const escaped = (line: string) => oneLine(line).replaceAll('\\', '&#92;').replace(wikiMarkup, '\\$&');

export const jiraDescription = (paragraphs: (string | false | undefined)[]): string =>
  clipped(
    paragraphs
      .flatMap((paragraph) => (paragraph ? paragraph.split('\n').map(escaped).join('\n') : []))
      .join('\n\n'),
    // Jira's limit, less the apostrophe that may be put before a formula.
    32_766,
  );
