// Fills the generated parts of docs/flow.md from the flow's one declaration. With --check, only compares.
import { readFileSync, writeFileSync } from 'node:fs';
import { format } from 'prettier';
import { gates, implicitHandoff, roles, webDesigner } from '#domain';

const page = new URL('../docs/flow.md', import.meta.url);
const table = (head, rows) =>
  [head, head.map(() => '-'), ...rows].map((row) => `| ${row.join(' | ')} |`).join('\n');
const node = (agent) => `${agent.replaceAll('-', '_')}[${roles[agent].name}]`;

const arrows = Object.entries(roles).flatMap(([from, { offers }]) =>
  (offers?.to ?? []).map((to) => {
    const byClick = from === implicitHandoff.fromAgent && to === implicitHandoff.toAgent;
    return `  ${node(from)} -->|${offers.artifact}${byClick ? ', accepted by the click' : ''}| ${node(to)}`;
  }),
);

const parts = {
  offers: ['```mermaid', 'flowchart LR', ...arrows, '```'].join('\n'),
  agents: table(
    ['Agent', 'Job', 'Waits for', 'Model calls a turn'],
    Object.entries({ ...roles, [webDesigner.id]: { ...webDesigner, requires: ['a page brief'] } }).map(
      ([id, { job, requires, cap }]) => [`\`${id}\``, job, requires.join(', ') || 'nothing', cap],
    ),
  ),
  gates: table(
    ['Gate', 'Severity', 'Passed when'],
    gates.map(({ id, severity, description }) => [`\`${id}\``, severity, description]),
  ),
};

const current = readFileSync(page, 'utf8');
const filled = await format(
  current.replace(
    /(<!-- generated: (\w+) -->)[^]*?(<!-- end -->)/g,
    (_, open, name, close) => `${open}\n\n${parts[name]}\n\n${close}`,
  ),
  { parser: 'markdown' },
);

if (!process.argv.includes('--check')) writeFileSync(page, filled);
else if (filled !== current) {
  console.error('docs/flow.md is out of date. Run: node scripts/write-flow-page.js');
  process.exit(1);
}
