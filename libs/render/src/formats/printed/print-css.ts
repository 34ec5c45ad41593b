/** No page size is set, so the paper is the printer's. Nothing depends on backgrounds being printed. */
export const printCss = `
@page { margin: 18mm 17mm 20mm; @bottom-right { content: counter(page) " / " counter(pages); font: 8pt system-ui, sans-serif; color: #5e606b; } }
@page :first { @bottom-right { content: none; } }
:root { --ink: #1a1b20; --muted: #5e606b; --line: #d6d7dc; --accent: #4348c8; --soft: #f1f2fd; --warning: #8d5200; color-scheme: light; }
* { box-sizing: border-box; margin: 0; padding: 0; }
body { font: 10pt/1.45 Inter, "Segoe UI", "Helvetica Neue", "Noto Sans", Arial, sans-serif; color: var(--ink); overflow-wrap: anywhere; print-color-adjust: exact; text-rendering: geometricPrecision; }
p, li { orphans: 3; widows: 3; }
h1, h2, h3, h4 { line-height: 1.25; break-after: avoid; break-inside: avoid; }
b, h3, h4, th { font-weight: 600; }
a { color: inherit; text-decoration: none; }
ul { padding-inline-start: 1.2em; }
li + li { margin-top: 2pt; }
li::marker { color: var(--accent); }
.prose, .lead { white-space: pre-line; }
.prose + .prose, .lead + .lead { margin-top: 0.6em; }
.note { color: var(--muted); font-size: 8.5pt; }
:is(h2, h3) + .note, .prose + .note { margin: 4pt 0 6pt; break-after: avoid; }
.key { color: var(--accent); font-weight: 600; white-space: nowrap; margin-inline-end: 0.25em; }
.badge { color: var(--warning); border: 0.6pt solid; border-radius: 3pt; padding: 0 3pt; font-size: 7.5pt; font-weight: 600; white-space: nowrap; }
.callout { border-inline-start: 2pt solid var(--warning); background: #fdf2dc; padding: 2pt 6pt; margin-bottom: 4pt; font-size: 9pt; break-after: avoid; }
.callout b { color: var(--warning); }

header { border-top: 5pt solid var(--accent); padding-top: 20mm; break-after: page; }
.eyebrow { color: var(--accent); font-weight: 600; }
h1 { font-size: 28pt; letter-spacing: -0.01em; margin: 8pt 0 14pt; }
.lead { font-size: 11.5pt; line-height: 1.5; }
.figures { display: flex; gap: 10pt; margin: 22pt 0 14pt; padding: 12pt 0; border-block: 0.6pt solid var(--line); break-inside: avoid; }
.figures div { flex: 1; display: flex; flex-direction: column-reverse; justify-content: flex-end; }
.figures dd { font-size: 22pt; line-height: 1.2; font-weight: 600; color: var(--accent); }
dt { color: var(--muted); font-size: 8.5pt; }
.record > div { display: grid; grid-template-columns: 34mm minmax(0, 1fr); gap: 8pt; align-items: baseline; margin-top: 4pt; break-inside: avoid; }
header > .note { margin-top: 12pt; }
nav { margin-top: 14pt; padding-top: 12pt; border-top: 0.6pt solid var(--line); break-inside: avoid; }
nav ol { columns: 2; list-style-position: inside; }

main { counter-reset: chapter; }
section + section { margin-top: 26pt; }
h2 { font-size: 17pt; padding-bottom: 5pt; margin-bottom: 8pt; border-bottom: 1.5pt solid var(--accent); counter-increment: chapter; }
h2::before { content: counter(chapter); color: var(--accent); margin-inline-end: 0.6em; }
h3 { font-size: 12.5pt; margin: 16pt 0 5pt; }
h2 + h3 { margin-top: 10pt; }
h4 { font-size: 10pt; margin-bottom: 3pt; }
h3 + article { border-top: 0; padding-top: 2pt; }
article { padding: 7pt 0 8pt; border-top: 0.6pt solid var(--line); break-inside: avoid; }
h2 + article { border-top: 0; padding-top: 2pt; }
.facts { display: flex; flex-wrap: wrap; gap: 1pt 14pt; margin-top: 4pt; font-size: 8.5pt; break-before: avoid; }
.facts dt { display: inline; }
.facts dt::after { content: ": "; }
.facts dd { display: inline; }

table { width: 100%; table-layout: fixed; border-collapse: collapse; margin-top: 6pt; font-size: 9pt; line-height: 1.4; }
thead { break-after: avoid; break-inside: avoid; }
tr { break-inside: avoid; }
th, td { padding: 3.5pt 6pt; text-align: start; vertical-align: top; }
th { background: var(--soft); color: var(--accent); font-size: 8pt; }
td { border-bottom: 0.5pt solid var(--line); }
td > bdi:only-child { display: block; }
.criteria th::first-letter { text-transform: uppercase; }
.criteria th:last-child { width: 42%; }
.criteria tr:last-child td { border-bottom: 0; }
.actors th:first-child { width: 30%; }
.modules th:nth-child(2) { width: 40%; }
.tasks tbody { break-inside: avoid; }
.tasks tr:first-child td { border-bottom: 0; padding: 6pt 6pt 0; }
.tasks td[colspan] { color: var(--muted); padding-bottom: 6pt; }
.tasks thead th:first-child { width: 43%; }
.tasks thead th:nth-child(2) { width: 18%; }
.tasks thead th:last-child { width: 10%; }
.wave { break-after: avoid; }
.wave th { background: none; color: var(--ink); font-size: 9.5pt; padding-top: 9pt; border-bottom: 1pt solid var(--ink); }

figure { margin: 10pt 0; text-align: center; break-inside: avoid; }
svg { max-width: 100%; height: auto; }
marker path { fill: var(--muted); }
.arrow { fill: none; stroke: var(--muted); stroke-width: 1.1; }
rect { fill: var(--soft); stroke: var(--accent); }
.system rect { fill: #dcdefb; stroke-width: 2; }
.person rect { fill: #fff; }
.outside rect { fill: #f4f4f4; stroke: var(--muted); stroke-dasharray: 4 3; }
foreignObject div { height: 100%; padding: 0 9px; display: flex; flex-direction: column; justify-content: center; }
foreignObject p { display: -webkit-box; -webkit-box-orient: vertical; overflow: hidden; font-size: 10.5px; line-height: 15px; }
foreignObject .name { font-size: 12px; font-weight: 600; }
.lines-1 { -webkit-line-clamp: 1; }
.lines-2 { -webkit-line-clamp: 2; }
.lines-3 { -webkit-line-clamp: 3; }

@media screen {
  html { background: #ececee; }
  body { max-width: 210mm; margin: 0 auto; padding: min(17mm, 5vw); background: #fff; }
  header { padding-top: 10mm; margin-bottom: 30pt; }
  .figures { flex-wrap: wrap; }
  .figures div { min-width: 5.5em; }
  a:hover { text-decoration: underline; }
}
`;
