import { type Block, joined, type Markdown, md, section, table } from '../markdown.js';
import { ruleMarks, screenMarks, storyMarks, tagged, titled } from '../marks.js';
import { keysOf, type Pack } from '../pack.js';
import { originOf } from './rules.js';

export function trace(pack: Pack): Block {
  const { words } = pack;
  const delivery = [words.modules, words.tasks];

  const rules = pack.rules.map((rule) => {
    const stories = keysOf(pack.storiesOfRule(rule.key));
    return [
      originOf(pack, rule)[0]?.[1] ?? '',
      tagged(titled(rule), ruleMarks(pack, rule)),
      joined(stories),
      joined(pack.screensOfRule(rule.key).map(({ id }) => id)),
      ...deliveredBy(pack, stories),
    ];
  });
  const stories = pack.stories.map((story) => [
    tagged(titled(story), storyMarks(pack, story)),
    joined(story.rules),
    joined(story.screens),
    ...deliveredBy(pack, [story.key]),
  ]);
  const screens = pack.screens.map((screen) => {
    const stories = keysOf(pack.storiesOfScreen(screen.id));
    return [
      tagged(md`${screen.id} · ${screen.name}`, screenMarks(pack, screen)),
      joined(screen.rules),
      joined(stories),
      ...deliveredBy(pack, stories),
    ];
  });

  return [
    section(
      2,
      words.byRule,
      table([words.origin, words.rule, words.stories, words.screens, ...delivery], rules),
    ),
    section(2, words.byStory, table([words.story, words.rules, words.screens, ...delivery], stories)),
    section(2, words.byScreen, table([words.screen, words.rules, words.stories, ...delivery], screens)),
  ];
}

const byNumber = (a: string, b: string) => a.length - b.length || (a < b ? -1 : 1);

/** The modules and the tasks that take these stories on. */
function deliveredBy(pack: Pack, stories: string[]): Markdown[] {
  const modules = new Set(stories.flatMap(pack.modulesOfStory));
  const tasks = new Set(stories.flatMap(pack.tasksOfStory));
  return [joined([...modules].map(({ name }) => name)), joined(keysOf([...tasks]).sort(byNumber))];
}
