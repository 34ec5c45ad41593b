import { isUtf8 } from 'node:buffer';
import { lineEndingOf } from './line-endings.js';

export interface ChangelogEntry {
  author: string;
  summary: string;
  at: Date;
}

/** The file is handled as Latin-1, which keeps every byte: hence the three characters of the byte-order mark. */
const PREAMBLE = /^(?:\xEF\xBB\xBF)?(?:(---|\+\+\+)\w*[ \t]*\r?\n(?:[^]*?\n)??\1[ \t]*(?:\r?\n|$))?/;
const MARKUP = /[&<>{}[\]*_`~\\|$^@]|:(?=\S)|(?<=www)\./gi;
const LIST_ITEM = /^([-*+]|\d+\.) /;
const HTML_ENTRY = '<p class="changelog-entry">';
const NEW_MARKDOWN = '# Changelog\n';
const NEW_HTML = `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="description" content="What has changed on this site, newest first.">
<title>Changelog</title>
</head>
<body>
<main>
<h1>Changelog</h1>
</main>
</body>
</html>
`;

const asReference = (character: string): string => `&#${character.codePointAt(0) ?? 32};`;

/** Character references mean the same in HTML, Markdown and MDX, and nothing to a template engine. */
const asText = (text: string): string =>
  text
    .replace(/[\s\p{Cc}]+/gu, ' ')
    .trim()
    .replace(MARKUP, asReference);

function stamp(at: Date, timeZone: string): string {
  const parts = new Intl.DateTimeFormat('en-US', {
    timeZone,
    year: 'numeric',
    month: '2-digit',
    day: '2-digit',
    hour: '2-digit',
    minute: '2-digit',
    hourCycle: 'h23',
    timeZoneName: 'short',
  }).formatToParts(at);
  const part = (name: string) => parts.find(({ type }) => type === name)?.value ?? '';
  return `${part('year')}-${part('month')}-${part('day')} ${part('hour')}:${part('minute')} ${part('timeZoneName')}`;
}

/** Keeps the offsets, so that a place found in the result is a place in the original. */
const blankOut = (text: string, pattern: RegExp): string =>
  text.replace(pattern, (match) => match.replace(/[^\r\n]/g, ' '));

/** Below the title and its introduction: at the first list item, or the first heading that is not the title. */
function firstMarkdownEntry(body: string): number {
  const prose = blankOut(body, /<!--[^]*?-->|^(```|~~~)[^]*?^\1/gm);
  const [first, second] = prose.matchAll(/^(?:#{1,6} .*|(?:[-*+]|\d+\.) .*|\S.*\r?\n(?:===+|---+)\r?$)/gm);
  const isTitle = first && !LIST_ITEM.test(first[0]) && !/\d[-./]\d|unreleased/i.test(first[0]);
  return (isTitle ? second : first)?.index ?? body.length;
}

function insertInMarkdown(head: string, body: string, line: string, eol: string): string {
  const place = firstMarkdownEntry(body);
  const [before, after] = [head + body.slice(0, place), body.slice(place)];
  const isApart = /^(\xEF\xBB\xBF)?$|\n\r?\n$/.test(before);
  const above = isApart ? '' : eol.repeat(before.endsWith('\n') ? 1 : 2);
  const below = after === '' || after.startsWith('- ') ? eol : eol + eol;
  return before + above + line + below + after;
}

function insertInHtml(head: string, body: string, line: string, eol: string): string {
  const markup = blankOut(body, /<!--[^]*?-->|<(script|style)\b[^]*?<\/\1>/gi);
  const newest = markup.indexOf(HTML_ENTRY);
  if (newest >= 0) {
    const indent = /^[ \t]*$/.exec(body.slice(body.lastIndexOf('\n', newest) + 1, newest))?.[0] ?? '';
    return head + body.slice(0, newest) + line + eol + indent + body.slice(newest);
  }
  const anchor = [/<main\b[^]*?<\/h1>/i, /<main\b[^>]*>/i, /<\/h1>/i, /<body\b[^>]*>/i, /<!doctype[^]*/i]
    .map((pattern) => pattern.exec(markup))
    .find((match) => match !== null);
  if (!anchor) return head + line + eol + body;
  const place = anchor.index + anchor[0].length;
  return head + body.slice(0, place) + eol + line + body.slice(place);
}

/** The changelog with one more entry at the top, and every byte that it had. */
export function addEntry(
  existing: Buffer | undefined,
  { author, summary, at }: ChangelogEntry,
  { changelog, timezone }: { changelog: string; timezone: string },
): Buffer {
  const isHtml = /\.html?$/i.test(changelog);
  const file = existing?.length ? existing : Buffer.from(isHtml ? NEW_HTML : NEW_MARKDOWN);
  const [when, what] = [stamp(at, timezone), `${asText(author)}: ${asText(summary)}`];
  // On one line and never at its start, where "import" or "#" would mean something.
  const entry = isHtml
    ? `${HTML_ENTRY}<time datetime="${at.toISOString()}">${when}</time>, ${what}</p>`
    : `- **${when}**, ${what}`;
  const encodable = isUtf8(file) ? entry : entry.replace(/\P{ASCII}/gu, asReference);
  const text = file.toString('latin1');
  const head = PREAMBLE.exec(text)?.[0] ?? '';
  const insert = isHtml ? insertInHtml : insertInMarkdown;
  const line = Buffer.from(encodable).toString('latin1');
  return Buffer.from(insert(head, text.slice(head.length), line, lineEndingOf(text)), 'latin1');
}
