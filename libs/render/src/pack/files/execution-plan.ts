import { type Content, itemOf } from '#domain';
import { type Block, facts, heading, joined, md, prose, section, table } from '../markdown.js';
import { callouts, staleMarks, storyMarks, tagged, titled } from '../marks.js';
import type { Pack } from '../pack.js';
import { planStatus } from '../plan-status.js';

export function executionPlan(pack: Pack): Block {
  const { words, plan, gaps } = pack;
  if (!plan) return undefined;
  const tasks = new Map(plan.tasks.map((task) => [task.key, task]));
  const waves = plan.waves.map((keys) => keys.flatMap((key) => tasks.get(key) ?? []));
  const overview = waves.flatMap((wave, index) =>
    wave.map((task) => [
      index + 1,
      tagged(titled(task), staleMarks(pack, task)),
      task.module,
      task.size ?? '',
      joined(task.dependsOn),
    ]),
  );
  return [
    facts([...planStatus(pack), [words.gaps.storiesWithoutTask, joined([...gaps.storiesWithoutTask])]]),
    prose(plan.summary),
    prose(words.wavesNote),
    table([words.wave, words.task, words.module, words.size, words.dependsOn], overview),
    waves.map((wave, index) =>
      section(
        2,
        `${words.wave} ${index + 1}`,
        wave.map((task) => entry(pack, task)),
      ),
    ),
  ];
}

function entry(pack: Pack, task: Content<'task'>): Block {
  const { project, words } = pack;
  const stories = task.stories.map((key) => {
    const story = itemOf(project, 'story', key);
    return story ? tagged(titled(story), storyMarks(pack, story)) : md`${key}`;
  });
  return [
    heading(3, titled(task)),
    callouts(staleMarks(pack, task)),
    prose(task.description),
    facts([
      [words.module, task.module],
      [words.stories, joined(stories, '; ')],
      [words.dependsOn, joined(task.dependsOn)],
      [words.size, task.size],
    ]),
  ];
}
