import type { Mark } from '../../pack/marks.js';
import { Markup, markup } from '../../prototype/markup.js';

/** Whatever is absent or empty is left out, so that optional parts need no branches. */
export type Part = Markup | false | undefined | Part[];
type Cell = string | Markup;

const sourcesOf = (part: Part): string[] =>
  Array.isArray(part) ? part.flatMap(sourcesOf) : part && part.source ? [part.source] : [];

/** One part a line, so that two exports can be compared. */
export const stack = (...parts: Part[]): Markup => new Markup(sourcesOf(parts).join('\n'));

export const printable = (text: string): string => text.replace(/[\s\p{Cc}]+/gu, ' ').trim();

/** Isolated, so that right-to-left text keeps its own direction and leaves its neighbours where they are. */
export const text = (value: Cell): Markup =>
  value instanceof Markup ? value : markup`<bdi>${printable(value)}</bdi>`;

export const paragraphs = (value = '', className = 'prose'): Markup =>
  stack(
    value.split(/\n\s*\n/).map((paragraph) => {
      const lines = paragraph.split('\n').map(printable).filter(Boolean);
      return lines.length > 0 && markup`<p class="${className}" dir="auto">${lines.join('\n')}</p>`;
    }),
  );

export const note = (value: string): Markup => paragraphs(value, 'note');

export const keyed = ({ key, title }: { key: string; title: string }): Markup =>
  markup`<span class="key">${key}</span> ${text(title)}`;

export const badges = (marks: Mark[]): Markup =>
  new Markup(marks.map(([label]) => markup` <span class="badge">${label}</span>`.source).join(''));

export const callouts = (marks: Mark[]): Markup =>
  stack(
    marks.map(([label, explanation]) => markup`<p class="callout"><b>${label}:</b> ${text(explanation)}</p>`),
  );

export const listOf = (cells: Cell[]): Markup =>
  new Markup(cells.map((cell) => text(cell).source).join(', '));

export const bullets = (items: string[]): Part =>
  items.length > 0 && markup`<ul>\n${items.map((item) => markup`<li>${text(item)}</li>`)}\n</ul>`;

export type Fact = [label: string, value: Cell | undefined];

export function facts(entries: Fact[], className = 'facts'): Part {
  const shown = entries.flatMap(([label, value]) =>
    value && text(value).source ? markup`<div><dt>${label}</dt><dd>${text(value)}</dd></div>` : [],
  );
  return shown.length > 0 && markup`<dl class="${className}">\n${shown}\n</dl>`;
}

export const row = (cells: Cell[]): Markup =>
  new Markup(`<tr>${cells.map((cell) => markup`<td>${text(cell)}</td>`.source).join('')}</tr>`);

export function table(className: string, header: string[], rows: Part): Part {
  const body = stack(rows);
  const titles = new Markup(header.map((title) => markup`<th>${title}</th>`.source).join(''));
  return (
    body.source !== '' &&
    markup`<table class="${className}">\n<thead><tr>${titles}</tr></thead>\n${body}\n</table>`
  );
}

/** A heading with its body, or nothing when the body is empty. */
export function section(title: Cell, ...parts: Part[]): Part {
  const body = stack(parts);
  return body.source !== '' && [markup`<h3>${text(title)}</h3>`, body];
}

/** One item, kept on one page where it fits. */
export const entry = (title: Markup, ...parts: Part[]): Markup =>
  markup`<article>\n<h4>${title}</h4>\n${stack(parts)}\n</article>`;
