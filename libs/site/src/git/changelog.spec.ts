import { addEntry } from './changelog.js';

const at = new Date('2027-01-02T03:04:00Z');
const LINE = '- **2027-01-01 22:04 EST**, Zé: Pão';
const add = (existing: string | undefined, summary = 'Pão', changelog = 'CHANGELOG.md') =>
  addEntry(
    existing === undefined ? undefined : Buffer.from(existing),
    { author: 'Zé', summary, at },
    { changelog, timezone: 'America/New_York' },
  ).toString();

it.each([
  ['# Log', `# Log\n\n${LINE}\n`],
  ['- old\n', `${LINE}\n- old\n`],
  ['Log\n===\n\n- old\n', `Log\n===\n\n${LINE}\n- old\n`],
  ['# Log\n\nAbout.\n\n## 1.0\n- old\n', `# Log\n\nAbout.\n\n${LINE}\n\n## 1.0\n- old\n`],
  ['## 2026-01-01\nOld\n', `${LINE}\n\n## 2026-01-01\nOld\n`],
  ['# Log\n<!--\n- note\n-->\n', `# Log\n<!--\n- note\n-->\n\n${LINE}\n`],
  [
    '\ufeff---\r\ntags:\r\n- a\r\n---\r\n# Log\r\n\r\n- old\r\n',
    `\ufeff---\r\ntags:\r\n- a\r\n---\r\n# Log\r\n\r\n${LINE}\r\n- old\r\n`,
  ],
])('puts the entry first, and keeps the rest of %j', (before, after) => {
  expect(add(before)).toBe(after);
});

it('starts an HTML page, and keeps the newest entry first', () => {
  expect(add(add(undefined, 'First', 'log.html'), 'Second', 'log.html')).toMatch(
    /<\/h1>\n<p [^\n]*Second<\/p>\n<p [^\n]*First<\/p>\n<\/main>/,
  );
});

it.each(['log.md', 'log.html'])('leaves no markup or template syntax in %s', (name) => {
  const summary = 'START {{ a }} {% b %} <script> [c](d) `e` *f* ${g} &amp;\n\nimport h from "i" END';
  const written = /START(.*)END/.exec(add(undefined, summary, name))![1];
  expect(written.replace(/&#\d+;/g, '')).not.toMatch(/[{}<>[\]`*$&]/);
  const decoded = written.replace(/&#(\d+);/g, (_, code) => String.fromCodePoint(Number(code)));
  expect(`START${decoded}END`).toBe(summary.replace('\n\n', ' '));
});

it("leaves an indented HTML entry's line as it was", () => {
  const older = '    <p class="changelog-entry">Older</p>';
  const entry = { author: 'Designer', summary: 'Newer', at: new Date(0) };
  const text = addEntry(Buffer.from(`<main>\n${older}\n</main>`), entry, {
    changelog: 'log.html',
    timezone: 'UTC',
  }).toString();
  expect(text.split('\n').slice(1, 3)).toEqual([expect.stringMatching(/^ {4}<p.*Newer/), older]);
});
