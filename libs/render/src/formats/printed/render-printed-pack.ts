import { createHash } from 'node:crypto';
import type { Feature, Project } from '#domain';
import { gatherPack, type Pack } from '../../pack/pack.js';
import { planStatus, warnings } from '../../pack/status.js';
import { type Markup, markup } from '../../prototype/markup.js';
import { wholePage } from '../../prototype/page.js';
import { architecture, decisions, plan } from './build.js';
import { facts, note, paragraphs, type Part, printable, stack, text } from './parts.js';
import { printCss } from './print-css.js';
import { rules, scope, stories, toSettle } from './product.js';

/** The page's own style sheet, and nothing else. */
export const PRINTED_PACK_POLICY = `default-src 'none'; style-src 'sha256-${createHash('sha256').update(printCss).digest('base64')}'; base-uri 'none'; form-action 'none'`;

/** The pack as one page, made to be printed on A4 or Letter. */
export function renderPrintedPack(project: Project, feature: Feature): string {
  const pack = gatherPack(project, feature);
  const { words } = pack;
  const all: [id: string, title: string, content: Part][] = [
    ['scope', words.printed.scope, scope(pack)],
    ['to-settle', words.printed.toSettle, toSettle(pack)],
    ['stories', words.inRelease, stories(pack)],
    ['rules', words.rules, rules(pack)],
    ['architecture', words.files['architecture.md'][0], architecture(pack)],
    ['decisions', words.decisions, decisions(pack)],
    ['plan', words.files['execution-plan.md'][0], plan(pack)],
  ];
  const chapters = all
    .map(([id, title, content]) => ({ id, title, body: stack(content) }))
    .filter(({ body }) => body.source);
  const links = chapters.map(({ id, title }) => markup`<li><a href="#${id}">${title}</a></li>`);

  return wholePage(
    { language: project.language, title: printable(pack.title), policy: PRINTED_PACK_POLICY, css: printCss },
    markup`<header>
${cover(pack)}
${links.length > 0 ? markup`<nav aria-label="${words.printed.inside}"><ol>\n${links}\n</ol></nav>` : note(words.notYet)}
</header>
<main>
${chapters.map(({ id, title, body }) => markup`<section id="${id}">\n<h2>${title}</h2>\n${body}\n</section>`)}
</main>`,
  );
}

function cover(pack: Pack): Markup {
  const { project, words, brief, tasks } = pack;
  const sizes = (['S', 'M', 'L'] as const).flatMap((size) => {
    const count = tasks.filter((task) => task.size === size).length;
    return count > 0 ? `${count} ${size}` : [];
  });
  const counts: [string, unknown[]][] = [
    [words.inRelease, pack.release],
    [words.leftForLater, pack.later],
    [words.tasks, tasks],
    [words.openQuestions, pack.questions],
    [words.assumptions, pack.assumptions],
  ];
  return stack(
    markup`<p class="eyebrow">${words.files['README.md'][0]} · ${text(project.name)}</p>`,
    markup`<h1 dir="auto">${printable(pack.title)}</h1>`,
    paragraphs(brief?.summary, 'lead'),
    facts(
      counts.map(([label, { length }]) => [label, String(length)]),
      'figures',
    ),
    facts(
      [
        [words.printed.asOf, project.updatedAt.slice(0, 10)],
        ...planStatus(pack),
        [words.printed.sizes, sizes.join(' · ')],
        ...warnings(pack),
      ],
      'record',
    ),
    project.script !== undefined && note(words.scripted),
  );
}
