import { randomInt } from 'node:crypto';
import { call, module, prototypeInput, rule, story, task } from '../../support/small-product.js';
import { range } from '../../support/sse.js';
import { words } from './words.js';

const some = (prefix: string, most: number, of: number) => [
  ...new Set(range(1, randomInt(1, most + 1)).map(() => `${prefix}${randomInt(1, of + 1)}`)),
];
const inBatches = (count: number, make: (numbers: number[]) => object) =>
  range(0, Math.ceil(count / 400) - 1).map((batch) => ({
    calls: [make(range(batch * 400 + 1, Math.min((batch + 1) * 400, count)))],
  }));

/** Each agent's first lines for a product of this many rules, twice the stories and tasks, and links drawn anew each run. */
export function randomProduct(rules: number) {
  const [stories, screens, modules] = [rules * 2, Math.max(rules / 10, 2), Math.max(rules / 25, 2)];
  const moduleOf = (number: number) => `part-${(number % modules) + 1}`;
  const offer = { calls: [call('offer_handoff', { summary: words(200) })] };
  const screen = (number: number) => ({
    id: `s${number}`,
    name: words(20),
    html: `<h1>${words(20)}</h1>${range(1, 20)
      .map(() => `<p>${words(150)}</p>`)
      .join('')}<a href="#s${(number % screens) + 1}">Next</a>`,
    rules: some('BR-', 4, rules),
  });
  const jornadas = [{ title: 'Main', persona: 'Member', steps: [{ screen: 's1', action: 'Looks' }] }];
  return {
    criativo: inBatches(rules, (numbers) =>
      call('record_rules', { rules: numbers.map(() => rule(words(40), { description: words(250) })) }),
    ),
    'ux-designer': [
      {
        calls: [
          call('propose_prototype', {
            ...prototypeInput,
            jornadas,
            prototipo: { telas: range(1, screens).map(screen) },
          }),
        ],
      },
    ],
    po: [
      ...inBatches(stories, (numbers) =>
        call('write_backlog', {
          epics: [
            {
              title: words(30),
              stories: numbers.map((number) =>
                story(words(40), [`BR-${Math.ceil(number / 2)}`, ...some('BR-', 2, rules)], {
                  description: words(200),
                }),
              ),
            },
          ],
        }),
      ),
      offer,
    ],
    arquiteto: [
      {
        calls: [
          call('create_module_map', {
            modules: range(1, modules).map((index) =>
              module(`part-${index}`, {
                dependsOn: index > 1 ? some('part-', 2, index - 1) : [],
                stories: range(1, stories).flatMap((number) =>
                  moduleOf(number) === `part-${index}` ? `ST-${number}` : [],
                ),
              }),
            ),
          }),
          ...offer.calls,
        ],
      },
    ],
    'dev-lead': [
      {
        calls: [
          call('propose_execution_plan', {
            summary: words(300),
            tasks: range(1, stories).map((number) =>
              task(`t${number}`, [`ST-${number}`], {
                module: moduleOf(number),
                description: words(200),
                dependsOn: number > 9 ? some('t', 2, number - 1) : [],
              }),
            ),
          }),
        ],
      },
    ],
  };
}
