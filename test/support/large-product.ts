import { call, module, rule, story, task } from './small-product.js';
import { range } from './sse.js';

/** The calls that make a product of any size: story n cites rule n, counted round, and has a task of its own. */
export function largeProduct(ruleCount: number, storyCount: number, moduleCount = 4) {
  const ruleOf = (number: number) => `BR-${((number - 1) % ruleCount) + 1}`;
  const moduleOf = (number: number) => `part-${number % moduleCount}`;
  const numbers = range(1, storyCount);
  return {
    rules: call('record_rules', { rules: range(1, ruleCount).map((number) => rule(`Rule ${number}`)) }),
    backlog: call('write_backlog', {
      epics: [{ title: 'All', stories: numbers.map((number) => story(`do ${number}`, [ruleOf(number)])) }],
    }),
    map: call('create_module_map', {
      modules: range(1, moduleCount).map((index) =>
        module(moduleOf(index), {
          stories: numbers.flatMap((number) => (moduleOf(number) === moduleOf(index) ? `ST-${number}` : [])),
        }),
      ),
    }),
    plan: call('propose_execution_plan', {
      summary: 'All of it.',
      tasks: numbers.map((number) => task(`t${number}`, [`ST-${number}`], { module: moduleOf(number) })),
    }),
  };
}

/** The items that an update's note lists, by type. */
export function assignedIn(text: string): Record<string, string[]> {
  const note = /<event kind="update">([^]*?)<\/event>/.exec(text)?.[1] ?? '';
  const assigned = {};
  for (const [, type, name] of note.matchAll(/^- (\w+) (.+?):/gm)) (assigned[type] ??= []).push(name);
  return assigned;
}
