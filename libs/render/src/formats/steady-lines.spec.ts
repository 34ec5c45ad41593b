import { parse } from 'csv-parse/sync';
import { allExports } from '../../../../test/support/all-exports.js';
import { plannedWorld, storyInput } from '../../../../test/support/planned-world.js';
import { call } from '../../../../test/support/small-product.js';
import type { World } from '../../../../test/support/world.js';

const title = /Title of (\w+-\d+)/;
const endOfItem = /^(#{1,3} |<(\/article|\/table|tbody class|h[23]))/;

/** By item: its lines in every file. They run from its title to the next title or heading. */
function linesByItem(world: World): Map<string, string[]> {
  const items = new Map<string, string[]>();
  for (const [file, content] of Object.entries(allExports(world))) {
    const lines: string[] = file.endsWith('.csv')
      ? parse(content, { raw: true }).map(({ raw }: any) => raw)
      : content.split('\n');
    let key: string | undefined;
    for (const line of lines.filter(Boolean)) {
      key = title.exec(line)?.[1] ?? (endOfItem.test(line) || file.endsWith('.csv') ? undefined : key);
      if (key) items.set(key, [...(items.get(key) ?? []), `${file}: ${line}`]);
    }
  }
  return items;
}

function itemsChangedBy(world: World, change: () => void): string[] {
  const before = linesByItem(world);
  change();
  const after = linesByItem(world);
  const keys = new Set([...before.keys(), ...after.keys()]);
  expect(keys.size).toBeGreaterThanOrEqual(41 + 120 + 119);
  return [...keys].filter((key) => before.get(key)?.join('\n') !== after.get(key)?.join('\n')).sort();
}

describe('in a project of 40 rules and 120 stories', () => {
  let world: World;
  beforeEach(() => void (world = plannedWorld({ rules: 40 })));

  const play = (agent: string, name: string, input: object) =>
    expect(world.respond(agent, call(name, input)).refused).toBe('');
  const writeStories = (...stories: object[]) =>
    play('po', 'write_backlog', { epics: [{ key: 'EP-2', stories }] });
  const revise = () => world.reviseRules({ key: 'BR-5', description: 'It no longer holds on Sundays' });
  const citing = ['ST-13', 'ST-14', 'ST-15'];

  it('a revised rule changes its own lines and those of its stories, while their tasks are only listed as at risk', () => {
    expect(itemsChangedBy(world, revise)).toEqual(['BR-5', ...citing]);

    const warned = Object.entries(allExports(world)).filter(([, text]) => /At risk.*TK-13/.test(text));
    expect(warned.map(([name]) => name.replace(/specs.*\//, ''))).toEqual([
      'README.md',
      'spec.md',
      'tasks.md',
      '.kiro/requirements.md',
      '.kiro/tasks.md',
      'pack.html',
      'jira.csv',
    ]);
  });

  it('reconfirming its stories leaves only the rule changed, and Jira’s copies of it', () => {
    const before = allExports(world);
    const changed = itemsChangedBy(world, () => {
      revise();
      writeStories(...citing.map((key) => ({ key, reconfirm: true })));
    });
    expect(changed).toEqual(['BR-5', ...citing]);
    expect(allExports(world)['backlog.md']).toBe(before['backlog.md']);
  });

  it('rewriting, adding and withdrawing its stories, and planning again, leaves every other item’s lines', () => {
    const changed = itemsChangedBy(world, () => {
      revise();
      writeStories(
        { key: 'ST-13', description: 'Not on Sundays' },
        { key: 'ST-14', reconfirm: true },
        { key: 'ST-15', retired: true },
        { ...storyInput(121, 5), priority: 1 },
      );
      // The new task depends on nothing, so it pushes others into later waves.
      const { waves } = world.item('PLAN-1');
      play('dev-lead', 'propose_execution_plan', {
        summary: 'Records first',
        tasks: [
          { key: 'TK-13', reconfirm: true },
          { key: 'TK-15', stories: [] },
          {
            id: 'new',
            title: 'Title of TK-120',
            description: 'Sundays',
            module: 'module-1',
            stories: ['ST-121'],
          },
        ],
      });
      expect(world.item('PLAN-1').waves.slice(1, 5)).not.toEqual(waves.slice(1, 5));
    });
    expect(changed).toEqual(['BR-5', 'ST-121', ...citing, 'TK-120', 'TK-15']);
  });
});
