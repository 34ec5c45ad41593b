import { call, offer } from './small-product.js';
import { range } from './sse.js';
import { World } from './world.js';

/** Titles in three scripts, and what would break a table, a CSV cell or a page. */
export const awkwardTexts = [
  'Orçamento & aprovação, já',
  '自行车修理店的预约与报价管理系统'.repeat(3),
  'ورشة الدراجات (الإصدار 2)!',
  '=HYPERLINK("https://a.example","say \'hi\'")',
  'a | b; "c", `d`\r\n# end\n- [ ] T999 <script>alert(1)</script>',
  'W'.repeat(120),
];

interface Options {
  /** Every free text goes through this. */
  say?: (text: string) => string;
  language?: string;
  rules?: number;
  modules?: number;
}

/** Story n cites one rule, with three stories to a rule. */
export const storyInput = (number: number, rule: number, say = (text: string) => text) => ({
  title: say(`Title of ST-${number}`),
  description: say(`As a member I do thing ${number}`),
  priority: 1 + (number % 3),
  rules: [`BR-${rule}`],
  criteria: [{ given: say('a member'), when: say(`they do ${number}`), then: say('it is recorded') }],
});

/**
 * A project taken to a proposed plan by the real tools. Task n serves story n, and the last story is for later.
 * BR-1 is stated, the other rules are assumed, and one more is an open question.
 */
export function plannedWorld({
  say = (text) => text,
  language = 'en',
  rules = 2,
  modules = 2,
}: Options = {}): World {
  const world = new World({ language });
  const play = (agent: string, ...calls: ReturnType<typeof call>[]) => {
    const { refused } = world.respond(agent, ...calls);
    if (refused) throw new Error(refused);
  };
  const stories = range(1, rules * 3);
  const release = stories.slice(0, -1);
  const names = range(1, modules).map((number) => say(`module-${number}`));

  world.say('Members borrow tools for a week.');
  const ruleInputs = range(1, rules + 1).map((number) => ({
    title: say(`Title of BR-${number}`),
    description: say(`Thing ${number} holds`),
    ...(number === 1 && { quote: 'borrow tools for a week' }),
    ...(number > rules && { kind: 'question' }),
  }));
  play('criativo', call('record_rules', { rules: ruleInputs }));
  play('criativo');
  world.click();
  const brief = { title: say('Tool library'), summary: say('Tools go missing'), audience: say('Members') };
  play(
    'criativo',
    call('write_brief', { ...brief, successMeasures: [say('Fewer lost')], outOfScope: [say('Sales')] }),
  );

  world.activate('po');
  const backlog = stories.map((number) => ({
    ...storyInput(number, Math.ceil(number / 3), say),
    later: number === stories.length,
  }));
  const epics = [backlog.slice(0, 3), backlog.slice(3)].map((stories, index) => ({
    title: say(`Epic ${index + 1}`),
    stories,
  }));
  play('po', call('write_backlog', { epics }), offer);

  world.activate('arquiteto');
  const map = names.map((name, index) => ({
    name,
    stack: say('Node'),
    responsibility: say('Keeps the records'),
    dependsOn: index === 0 ? [] : [names[Math.floor((index - 1) / 2)]],
    stories: release.filter((number) => number % modules === index).map((number) => `ST-${number}`),
  }));
  const actors = ['person', 'system'].map((kind) => ({
    name: say(`A ${kind}`),
    kind,
    description: say('Takes part'),
  }));
  const decision = {
    title: say('One file'),
    context: say('Small'),
    decision: say('SQLite'),
    consequences: say('One writer'),
  };
  play(
    'arquiteto',
    call('create_module_map', { modules: map }),
    call('create_c4_diagram', { systemName: say('Desk'), description: say('Lends tools'), actors }),
    call('record_decision', { ...decision, alternatives: [say('Postgres')], rules: ['BR-1'] }),
    offer,
  );

  world.activate('dev-lead');
  const tasks = release.map((number) => ({
    id: `t${number}`,
    title: say(`Title of TK-${number}`),
    description: say(`Build thing ${number}`),
    module: names[number % modules],
    stories: [`ST-${number}`],
    dependsOn: number > 2 ? [`t${Math.floor(number / 2)}`] : [],
    size: 'SML'[number % 3],
  }));
  play('dev-lead', call('propose_execution_plan', { summary: say('Records first'), tasks }));
  return world;
}

/** Gives each text the next awkward one before it. */
export function awkwardly(): (text: string) => string {
  let count = 0;
  return (text) => `${awkwardTexts[count++ % awkwardTexts.length]} ${text}`;
}
