import { parse as parseCsv } from 'csv-parse/sync';
import fc from 'fast-check';
import { fromMarkdown } from 'mdast-util-from-markdown';
import { gfmFromMarkdown } from 'mdast-util-gfm';
import mermaid from 'mermaid';
import { gfm } from 'micromark-extension-gfm';
import { parse as parseHtml } from 'parse5';
import { evolve, noProject } from '#domain';
import { allExports } from '../../../../test/support/all-exports.js';
import { awkwardTexts, plannedWorld } from '../../../../test/support/planned-world.js';
import { World } from '../../../../test/support/world.js';
import { deliveredFiles } from './index.js';
import { jiraDescription, jiraSummary } from './jira-text.js';

const markdown = (source: string) =>
  fromMarkdown(source, { extensions: [gfm()], mdastExtensions: [gfmFromMarkdown()] });
const descendants = (node: any): any[] => [
  node,
  ...(node.children ?? node.childNodes ?? []).flatMap(descendants),
];
const textOf = (node: any): string =>
  descendants(node)
    .map(({ value = '' }) => value)
    .join('');
const nodesOf = (source: string, type: string) =>
  descendants(markdown(source)).filter((node) => node.type === type);
const headings = (source: string) =>
  nodesOf(source, 'heading').map((node) => `${'#'.repeat(node.depth)} ${textOf(node)}`);
const checkboxes = (source: string) =>
  nodesOf(source, 'listItem').flatMap((item) => (item.checked === false ? textOf(item.children[0]) : []));
const issuesOf = (csv: string): any[] => parseCsv(csv, { columns: true, group_columns_by_name: true });

const world = plannedWorld();
const plain = allExports(world);
const specKit = (name: string, files = plain) => files[`specs/001-tools/${name}.md`];
const kiro = (name: string, files = plain) => files[`.kiro/specs/001-tools/${name}.md`];

describe('Spec Kit', () => {
  it('has its sections, with the release’s stories by priority under the numbers of their keys', () => {
    expect(headings(specKit('spec')).slice(0, 11)).toEqual([
      '# Feature Specification: Tool library',
      '## User Scenarios & Testing',
      ...[3, 1, 4, 2, 5].map((n) => `### User Story ${n} - Title of ST-${n} (Priority: P${1 + (n % 3)})`),
      '## Requirements',
      '### Functional Requirements',
      '## Success Criteria',
      '## Assumptions',
    ]);
    expect(specKit('spec').split('\n')).toEqual(
      expect.arrayContaining([
        '1. **Given** a member, **When** they do 3, **Then** it is recorded',
        '- **FR-001**: Title of BR-1 — Thing 1 holds',
        '- **FR-002**: Title of BR-2 — Thing 2 holds **(Assumed)**',
        '- **FR-003**: [NEEDS CLARIFICATION: Title of BR-3 — Thing 3 holds] **(Open question)**',
        '- **SC-001**: Fewer lost',
        expect.stringContaining('`SPECIFY_FEATURE_DIRECTORY` to specs/001-tools'),
      ]),
    );
    expect(headings(specKit('plan')).slice(0, 4)).toEqual([
      '# Implementation Plan: Tool library',
      '## Summary',
      '## Technical Context',
      '## Project Structure',
    ]);
  });

  it('lists tasks after those that they depend on', () => {
    expect(checkboxes(specKit('tasks'))).toEqual(
      [1, 2, 3, 4, 5].map((n) => `T00${n} [P] [US${n}] Title of TK-${n}`),
    );
    expect(specKit('tasks')).toMatch(
      /## Phase 1: [^#]*T002[^#]*## Phase 2: [^#]*T004[^#]*Depends on:\*\* T002/,
    );
    expect(headings(specKit('tasks')).at(-1)).toBe('## Dependencies & Execution Order');
  });

  it('is delivered beside the pack, with no name that differs only in case', () => {
    const files = deliveredFiles(world.project, world.feature);
    expect(files).toMatchObject({ 'README.md': plain['README.md'], 'tasks.md': specKit('tasks') });
    expect(new Set(Object.keys(files).map((name) => name.toLowerCase())).size).toBe(12);
  });
});

describe('Kiro', () => {
  it('writes a story as a requirement', () => {
    expect(kiro('requirements')).toMatch(/^# Requirements Document\n/);
    expect(kiro('requirements')).toMatch(
      /### Requirement 4: Title of ST-4\n\n\*\*User Story:\*\* As a member[^#]*#### Acceptance Criteria\n\n1\. WHEN they do 4, given a member, THE System SHALL ensure that it is recorded/,
    );
  });

  it('has a graph of exactly its subtasks, which cite requirements', () => {
    const { waves } = JSON.parse(nodesOf(kiro('tasks'), 'code')[0].value);
    expect(waves[0]).toEqual({ id: 0, tasks: ['1.1', '2.1'] });
    expect(checkboxes(kiro('tasks')).map((line) => line.split(' ')[0])).toEqual(
      waves.flatMap(({ tasks }) => tasks.flatMap((id: string) => [id.slice(0, -1), id])),
    );
    expect(kiro('tasks')).toContain('\n    - _Requirements: 4.1_\n');
  });
});

describe('Jira', () => {
  it('puts parents first, and makes work of assumptions, questions and a plan that is not approved', () => {
    const issues = issuesOf(plain['jira.csv']);
    const summaryOf = (id: string, before: number) =>
      issues.slice(0, before).find((issue) => issue['Issue ID'] === id)?.Summary;
    const rows = issues.map((issue, index) => [
      issue['Issue Type'],
      issue.Summary,
      summaryOf(issue.Parent, index),
      issue.Labels.join(' ').trim(),
    ]);

    expect(new Set(issues.map((issue) => Number(issue['Issue ID']))).size).toBe(2 + 6 + 5 + 3);
    expect(rows).toEqual(
      expect.arrayContaining([
        ['Story', 'ST-1 · Title of ST-1', 'EP-1 · Epic 1', 'ST-1'],
        ['Story', 'ST-6 · Title of ST-6', 'EP-2 · Epic 2', 'ST-6 assumed later'],
        ['Sub-task', 'TK-4 · Title of TK-4', 'ST-4 · Title of ST-4', 'TK-4'],
        ['Task', 'Confirm or drop BR-2 · Title of BR-2', undefined, 'BR-2 assumed'],
        ['Task', 'Answer BR-3 · Title of BR-3', undefined, 'BR-3 open-question'],
        ['Task', 'Review before building: Tool library', undefined, 'review'],
      ]),
    );
  });

  it('keeps within its limits without splitting a character', () => {
    expect(jiraSummary('a'.repeat(255))).toHaveLength(255);
    expect(jiraSummary(`${'a'.repeat(253)}🚲b`)).toBe(`${'a'.repeat(253)}…`);
    expect(jiraDescription(['a'.repeat(40_000)])).toHaveLength(32_766);
  });

  it('escapes wiki markup, and leaves ordinary text alone', () => {
    expect(jiraDescription(['{code} [a|b] !x.png! *b*\nh1. c\n# d'])).toBe(
      '\\{code\\} \\[a\\|b\\] \\!x.png! \\*b*\nh1\\. c\n\\# d',
    );
    expect(jiraDescription(['A drop-off - ST-1, at 2 + 2? Yes!'])).toBe('A drop-off - ST-1, at 2 + 2? Yes!');
  });
});

describe('the printable page', () => {
  it('draws a map that fits a page, and lists one that does not', () => {
    const drawn = (modules: number) => {
      const html = allExports(plannedWorld({ modules }))['pack.html'];
      expect(html).toContain(`<td><b><bdi>module-${modules}<`);
      return [html.match(/<g class="module"/g)?.length, html.includes('too much here to draw')];
    };
    expect(drawn(15)).toEqual([15, false]);
    expect(drawn(31)).toEqual([undefined, true]);
  });
});

describe('every format', () => {
  const mainFiles = (files: typeof plain) => [
    files['rules.md'] + files['backlog.md'],
    specKit('spec', files),
    kiro('requirements', files),
    files['pack.html'],
    files['jira.csv'],
  ];

  it.each([
    ['en', ['Stale:', 'BR-1 changed after', 'Assumed', 'Open question']],
    ['pt-BR', ['Desatualizado:', 'BR-1 mudou depois', 'Suposição', 'em aberto']],
  ])('marks what is stale, assumed or open, in %s', (language, marks) => {
    const changed = plannedWorld({ language });
    for (const text of mainFiles(allExports(changed))) expect(text).not.toContain(marks[0]);
    changed.reviseRules({ key: 'BR-1', description: 'A fortnight' });
    for (const text of mainFiles(allExports(changed))) for (const mark of marks) expect(text).toContain(mark);
  });

  it('renders at every stage, and the same from a state that was stored', () => {
    let project = evolve(noProject, world.log.slice(0, 2));
    for (const event of world.log.slice(2)) {
      project = evolve(project, [event]);
      expect(Object.values(allExports({ project, feature: world.feature })).join()).not.toMatch(
        /undefined|\[object|NaN/,
      );
    }
    expect(allExports({ project: JSON.parse(JSON.stringify(project)), feature: world.feature })).toEqual(
      plain,
    );
  });

  it('has plain file names for a feature named in Chinese', () => {
    expect(Object.keys(allExports(new World({ name: '自行车' })))).toEqual(
      expect.arrayContaining(['specs/001-feature/spec.md', '.kiro/specs/001-feature/design.md']),
    );
  });

  /** What a parser makes of a file, less its text and how many paragraphs that has. */
  function structureOf(name: string, content: string): unknown[] {
    if (name.endsWith('.csv'))
      return issuesOf(content).map((issue) => ({ ...issue, Summary: '', Description: '' }));
    if (name.endsWith('.html'))
      return descendants(parseHtml(content)).flatMap(({ tagName, attrs }) =>
        tagName && tagName !== 'p' ? [[tagName, ...attrs.map(({ name }) => name)]] : [],
      );
    return descendants(markdown(content)).flatMap(({ type, checked }) =>
      ['text', 'inlineCode', 'break', 'paragraph'].includes(type) ? [] : [[type, checked]],
    );
  }
  const structures = (files: typeof plain) =>
    Object.entries(files).map(([name, content]) => [name, structureOf(name, content)]);
  const expected = structures(plain);
  const unspaced = (text: string) => text.replace(/[\s\p{Cc}]/gu, '');

  async function expectOnlyText(hostile: string) {
    const say = (text: string) => `${hostile} ${text} ${hostile}`.slice(0, 200);
    const files = allExports(plannedWorld({ say }));
    expect(structures(files)).toEqual(expected);

    const issues = issuesOf(files['jira.csv']);
    const shown = [
      ...[files['backlog.md'], specKit('spec', files), kiro('requirements', files)].map((source) =>
        headings(source).join(),
      ),
      textOf(parseHtml(files['pack.html'])),
      issues.map(({ Summary }) => Summary).join(),
    ];
    for (const text of shown) expect(unspaced(text)).toContain(unspaced(say('Title of ST-1')));
    for (const cell of issues.flatMap(Object.values).flat()) expect(cell).not.toMatch(/^\s*[=+\-@]/);
    for (const { Summary } of issues) expect(Summary).toMatch(/^.{1,255}$/);

    const diagrams = [specKit('plan', files), kiro('design', files)].flatMap((source) =>
      nodesOf(source, 'code'),
    );
    expect(diagrams).toHaveLength(6);
    for (const source of new Set(diagrams.map(({ value }) => value))) await mermaid.parse(source);
  }

  it.each(awkwardTexts)('keeps %j as text', expectOnlyText);

  it('keeps any mix of markup as text', () => {
    const pieces = [
      ...'\\`*_[]()<>|~#$&!=+-@:;,."\'{}\n\r\t\0\u202e\u2028 ',
      '\n\n',
      '```',
      '1. ',
      '[ ] ',
      '&amp;',
      '</svg>',
      '-->',
      'end',
      'www.',
      'http://a.example',
      'é',
      '车',
      'ع',
      '🚲',
    ];
    const hostile = fc.string({ unit: fc.constantFrom(...pieces), maxLength: 6, size: 'max' });
    return fc.assert(fc.asyncProperty(hostile, expectOnlyText), {
      seed: 5,
      numRuns: 12,
    });
  });
});
