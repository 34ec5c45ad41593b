import { changedSources, type Content, soleItem } from '#domain';
import { type Block, facts, heading, joined, md, numbered, prose, section } from '../markdown.js';
import { callouts, storyMarks, taggedRules, titled } from '../marks.js';
import { keysOf, type Pack } from '../pack.js';

export function backlog(pack: Pack): Block {
  const { words, stories } = pack;
  if (stories.length === 0) return undefined;
  return [
    prose(words.priorityNote),
    facts([
      [words.gaps.rulesWithoutStory, joined([...pack.gaps.rulesWithoutStory])],
      [words.gaps.screensWithoutStory, joined([...pack.gaps.screensWithoutStory])],
    ]),
    section(2, words.backlogNote, noteOf(pack)),
    pack.epics.map((epic) =>
      section(
        2,
        titled(epic),
        pack.storiesOfEpic(epic.key).map((story) => entry(pack, story)),
      ),
    ),
  ];
}

/** It has what no rule covers yet. Once a story has changed under it, it may say what is no longer so. */
function noteOf({ project, feature }: Pack): Block {
  const offered = soleItem(project, feature, 'backlog');
  return offered && changedSources(project, offered).length === 0 && prose(offered.summary);
}

function entry(pack: Pack, story: Content<'story'>): Block {
  const { words } = pack;
  const criteria = story.criteria.map(
    ({ given, when, then }) =>
      md`**${words.given}** ${given}, **${words.when}** ${when}, **${words.then}** ${then}`,
  );
  return [
    heading(3, titled(story)),
    callouts(storyMarks(pack, story)),
    prose(story.description),
    facts([
      [words.priority, story.priority],
      [words.rules, taggedRules(pack, story.rules)],
      [words.screens, joined(story.screens)],
      [words.modules, joined(pack.modulesOfStory(story.key).map(({ name }) => name))],
      [words.tasks, joined(keysOf(pack.tasksOfStory(story.key)))],
    ]),
    md`${words.criteria}:`,
    numbered(criteria),
  ];
}
