import { fromMarkdown } from 'mdast-util-from-markdown';
import { gfmFromMarkdown } from 'mdast-util-gfm';
import { gfm } from 'micromark-extension-gfm';
import { noProject, type Project, supposing } from '#domain';
import { prototypeView } from './prototype-view.js';
import { renderDeliveryPack } from './render-delivery-pack.js';

type Step = [type: string, payload: any];

const feature = { id: 'f', number: 1, name: 'Library' };
const item = (key: string, ...sources: string[]) => ({
  key,
  version: 1,
  retired: false,
  links: sources.map((source) => ({ key: source, version: 1 })),
});

const after = (project: Project, steps: Step[], featureId = 'f') =>
  supposing(
    project,
    steps.map(([type, payload]): any => ({
      id: `${payload.key ?? type}@${payload.version ?? 1}`,
      type,
      payload,
      featureId,
      sessionId: 's',
      actor: { kind: 'user', id: 'owner' },
    })),
  );

const revised = (project: Project, type: string, key: string, change: object) =>
  after(project, [[type, { ...project.items[key], version: 2, ...change }]]);

/** A whole project, in which every free text has been through `say`. */
function history(say = (text: string) => text, settings = {}): Step[] {
  const words = (title: string) => ({ title: say(title), description: say(`About ${title}`) });
  const rule = (key: string, title: string, more = {}): Step => [
    'artifact.business_rule',
    { ...item(key), ...words(title), kind: 'rule', source: 'stated', quote: say(`said ${title}`), ...more },
  ];
  const criteria = [{ given: say('a book'), when: say('it is lent'), then: say('it is due in 21 days') }];
  const story = (key: string, title: string, rule: string, more = {}): Step => [
    'artifact.story',
    {
      ...item(key, rule),
      ...words(title),
      epic: 'EP-1',
      priority: 1,
      later: false,
      rules: [rule],
      criteria,
      screens: [],
      ...more,
    },
  ];
  const screen = (id: string) => ({
    ...item(`screen:1:${id}`, 'BR-1'),
    id,
    name: say(id),
    html: '<h1>Hi</h1>',
    rules: ['BR-1'],
  });
  const loans = say('loans');
  const task = (key: string, title: string, dependsOn: string[]) => ({
    ...item(key, 'ST-1'),
    ...words(title),
    module: loans,
    stories: ['ST-1'],
    dependsOn,
  });
  return [
    ['project.created', { name: 'Library', language: 'en', ...settings }],
    ['feature.created', { name: 'Library', number: 1 }],
    ['session.opened', {}],
    rule('BR-1', 'Loans'),
    rule('BR-2', 'Renewals', { source: 'assumed' }),
    rule('BR-3', 'Fines', { kind: 'question', source: 'assumed' }),
    rule('BR-4', 'Privacy', { kind: 'constraint' }),
    [
      'artifact.product_brief',
      {
        ...item('BRIEF-1'),
        title: say('Lending'),
        summary: say('Books get lost'),
        audience: say('Readers'),
        successMeasures: [say('Fewer lost')],
        outOfScope: [say('Sales')],
        rules: ['BR-1', 'BR-2', 'BR-3', 'BR-4'],
      },
    ],
    [
      'artifact.prototipo_navegavel',
      {
        ...item('PROTOTYPE-1'),
        personas: [],
        jornadas: [],
        resumo: 'Two screens',
        prototipo: { telas: [screen('desk'), screen('shelf')], anotacoes: [] },
      },
    ],
    ['artifact.epic', { ...item('EP-1'), title: say('Borrowing') }],
    story('ST-1', 'Lend', 'BR-1', { screens: ['desk'] }),
    story('ST-2', 'Renew', 'BR-2', { later: true }),
    [
      'artifact.module_map',
      {
        ...item('MAP'),
        modules: [
          {
            ...item(`module:${loans}`, 'ST-1'),
            name: loans,
            stack: say('Go'),
            responsibility: say('Lends'),
            path: say('loans/'),
            dependsOn: [],
            stories: ['ST-1'],
          },
        ],
      },
    ],
    [
      'artifact.c4_diagram',
      {
        ...item('C4'),
        systemName: say('Desk'),
        description: say('Lends books'),
        actors: [{ name: say('Reader'), kind: 'person', description: say('Borrows') }],
      },
    ],
    [
      'artifact.project_image',
      { ...item('IMAGE'), image: 'golang:1.24', rationale: say('Matches the stack'), memoryMb: 512 },
    ],
    [
      'artifact.decision_record',
      {
        ...item('ADR-1', 'BR-1'),
        title: say('One file'),
        context: say('Small'),
        decision: say('SQLite'),
        consequences: say('One writer'),
        alternatives: [say('Postgres')],
        rules: ['BR-1'],
      },
    ],
    [
      'execution.plan_proposed',
      {
        ...item('PLAN-1', 'ST-1'),
        summary: say('Store first'),
        tasks: [task('TK-1', 'Screen', ['TK-2']), task('TK-2', 'Store', [])],
        waves: [['TK-2'], ['TK-1']],
      },
    ],
    ['proposed_action.created', { actionId: 'a', agent: 'dev-lead', artifactId: 'PLAN-1@1' }],
  ];
}

const planned = after(noProject, history());
const render = (project: Project) => renderDeliveryPack(project, feature);

describe('the delivery pack', () => {
  it('gives the same bytes for a state that has been stored and read back', () => {
    expect(render(JSON.parse(JSON.stringify(planned)))).toEqual(render(planned));
  });

  it('renders at every stage, and links only to files that it holds', () => {
    for (let length = 2; length <= history().length; length++) {
      const files = render(after(noProject, history().slice(0, length)));
      const text = Object.entries(files).flatMap(([name, content]) => (name.endsWith('.md') ? content : []));
      expect(text).toHaveLength(9);
      expect(text.join()).not.toMatch(/undefined|\[object/);
      for (const [, target] of text.join().matchAll(/\]\((.+?)\)/g)) expect(files[target]).toBeDefined();
    }
  });

  it('says what is still to come, without calling it a gap', () => {
    const files = render(after(noProject, history().slice(0, 8)));
    expect(files['backlog.md']).toBe('# Backlog: Lending\n\nNot written yet.\n');
    expect(files['README.md']).toContain('No plan has been proposed yet.');
    expect(files['rules.md']).not.toContain('No story');
  });

  it('traces a quote to the tasks that deliver it', () => {
    expect(render(planned)['trace.md']).toContain(
      '| “said Loans” | BR-1 · Loans | ST-1 | desk, shelf | loans | TK-1, TK-2 |',
    );
  });

  it('lists tasks in the order of their waves', () => {
    expect(render(planned)['execution-plan.md'].match(/^##+ .*/gm)).toEqual([
      '## Wave 1',
      '### TK-2 · Store',
      '## Wave 2',
      '### TK-1 · Screen',
    ]);
  });

  it("gives a task its stories' screens, and the rules under it that nobody has settled", () => {
    const plan = render(revised(planned, 'artifact.story', 'ST-1', { rules: ['BR-1', 'BR-2'] }));
    expect(plan['execution-plan.md']).toContain('- **Screens:** desk\n- **Rests on:** BR-2 **(Assumed)**\n');
    expect(render(planned)['execution-plan.md']).not.toContain('Rests on');
  });

  it("shows the product owner's note until a story changes under it", () => {
    const summary = 'No rule covers leaving.';
    const offered = after(planned, [['artifact.backlog', { ...item('BACKLOG-1', 'ST-1'), summary }]]);
    expect(render(offered)['backlog.md']).toContain(`## From the product owner\n\n${summary}`);
    const changed = revised(offered, 'artifact.story', 'ST-1', { description: 'Lend, and leave.' });
    expect(render(changed)['backlog.md']).not.toContain(summary);
  });

  it('marks assumptions, questions, later stories and what is uncovered', () => {
    const files = render(planned);
    expect(files['rules.md']).toContain('BR-2 · Renewals\n\n> **Assumed:**');
    expect(files['rules.md']).toContain('BR-4 · Privacy\n\n> **No story:**');
    expect(files['backlog.md']).toContain('ST-2 · Renew\n\n> **Later:**');
    expect(files['backlog.md']).not.toContain('No task');
    expect(files['trace.md']).toContain('shelf · shelf **(No story)**');
    expect(files['README.md']).toMatch(
      /## Open questions\n\n- BR-3 .*\n\n## Assumptions\n\n.*\n\n- BR-2 .*\n\n/,
    );
  });

  it('never shows as said a quote that nobody said', () => {
    expect(Object.values(render(planned)).join()).not.toContain('said Renewals');
  });

  it('says that a rule was confirmed, or which document it is quoted from', () => {
    const withSource = (change: object) => render(revised(planned, 'artifact.business_rule', 'BR-2', change));
    const confirmed = withSource({ source: 'confirmed' });
    const imported = withSource({ source: 'imported', document: { id: 'm', name: 'policy.md', line: 12 } });

    expect(confirmed['rules.md']).toContain('**Source:** Written or confirmed by a person');
    expect(imported['trace.md']).toContain('| “said Renewals” — policy.md, line 12 | BR-2');
    for (const files of [confirmed, imported]) expect(files['rules.md']).not.toContain('Assumed');
  });

  it('marks what rests on a changed or withdrawn rule, but not on a renamed one', () => {
    const withRule = (change: object) => render(revised(planned, 'artifact.business_rule', 'BR-1', change));

    const changed = withRule({ description: '14 days' });
    expect(changed['backlog.md']).toContain('ST-1 · Lend\n\n> **Stale:** BR-1 changed');
    expect(changed['README.md']).toContain('**Stale:** ST-1, desk, shelf, ADR-1');
    expect(changed['execution-plan.md']).toBe(render(planned)['execution-plan.md']);
    expect(changed['README.md']).toMatch(/At risk.* loans, TK-1, TK-2/);
    expect(withRule({ retired: true })['decisions.md']).toContain('**Stale:** BR-1 was withdrawn.');
    expect(withRule({ title: 'Lending period' })['README.md']).not.toContain('Stale');
  });

  it('shows a story that joined the release after the plan as undelivered', () => {
    const files = render(revised(planned, 'artifact.story', 'ST-2', { later: false }));
    expect(files['trace.md']).toContain('ST-2 · Renew **(No module, No task)**');
    expect(files['README.md']).toContain('**Changed since the plan was made:** ST-2');
  });

  it("follows the plan's decision, and is not changed by its own commit", () => {
    const denied = after(planned, [['proposed_action.denied', { actionId: 'a', reason: 'Too big' }]]);
    const approved = after(planned, [['proposed_action.approved', { actionId: 'a' }]]);
    const executed = after(approved, [
      ['proposed_action.executed', { actionId: 'a', commit: 'c', files: {} }],
    ]);

    expect(render(planned)['README.md']).toContain('waiting for a person to approve');
    expect(render(denied)['README.md']).toMatch(/Denied.*\n.*Too big/);
    expect(render(approved)['README.md']).toContain('Approved by a person.');
    expect(render(executed)).toEqual(render(approved));
  });

  it('gives a second feature the rules that it cites, and none of the first one’s stories', () => {
    const second = { id: 'g', number: 2, name: 'Holds' };
    const steps: Step[] = [
      ['artifact.epic', { ...item('EP-2'), title: 'Holds' }],
      ['artifact.story', { ...planned.items['ST-1'], key: 'ST-3', epic: 'EP-2', screens: [] }],
    ];
    const files = renderDeliveryPack(after(planned, steps, 'g'), second);

    expect(files['rules.md'].match(/BR-\d/g)).toEqual(['BR-1']);
    expect(files['trace.md'] + files['architecture.md']).not.toContain('ST-1');
  });

  it('uses Portuguese for a Portuguese project, and English for any other', () => {
    const backlogIn = (language: string) =>
      render(after(noProject, history(undefined, { language })))['backlog.md'];
    expect(backlogIn('pt-BR')).toContain('**Dado** a book, **quando** it is lent, **então** it is due');
    expect(backlogIn('de')).toContain('**Given** a book, **when** it is lent, **then** it is due');
  });

  it('says in every file of the worked example, and of no other, that it is scripted', () => {
    const example = render(after(noProject, history(undefined, { script: [] })));
    const notice = 'model-written and replayed from a script';

    expect(Object.keys(example).filter((name) => example[name].includes(notice))).toHaveLength(10);
    expect(Object.values(render(planned)).join()).not.toContain(notice);
  });

  it('gives coding agents one numbered list of steps, which names the MCP server', () => {
    const lists = fromMarkdown(render(planned)['AGENTS.md']).children.filter((node) => node.type === 'list');
    expect(lists.map(({ children }) => children.length)).toEqual([8, 3, 4]);
    expect(JSON.stringify(lists[0])).toContain('mutirao mcp');
  });

  it('has the same structure whatever its texts hold', () => {
    const markup = (text: string) =>
      `# ${text}\n\`\`\`\n- [a](b) ![c](d) <img src=x> | https://a.example\n---`;
    const types = (node: any): string[] =>
      ['text', 'inlineCode', 'break'].includes(node.type)
        ? []
        : [node.type, ...(node.children ?? []).flatMap(types)];
    const structure = (project: Project) =>
      Object.entries(render(project))
        .filter(([name]) => name.endsWith('.md'))
        .map(([, content]) =>
          types(fromMarkdown(content, { extensions: [gfm()], mdastExtensions: [gfmFromMarkdown()] })),
        );

    const awkward = after(noProject, history(markup));
    expect(structure(awkward)).toEqual(structure(planned));
    expect(render(awkward)['AGENTS.md']).toBe(render(planned)['AGENTS.md']);
  });
});

describe('prototypeView', () => {
  it('holds the screens in order, with the titles of the rules that they cite', () => {
    expect(prototypeView(planned, feature)).toMatchObject({
      title: 'Lending',
      scripted: false,
      prototipo: { telas: [{ id: 'desk' }, { id: 'shelf' }] },
      ruleTitles: { 'BR-1': 'Loans' },
    });
  });

  it('is absent until there is a prototype', () => {
    expect(prototypeView(noProject, feature)).toBeUndefined();
  });
});
