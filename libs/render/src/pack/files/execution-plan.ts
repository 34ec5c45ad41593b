import { type Content, itemOf } from '#domain';
import { type Block, facts, heading, joined, prose, section } from '../markdown.js';
import { callouts, citedRules, staleMarks, taggedRules, titled } from '../marks.js';
import type { Pack } from '../pack.js';
import { planStatus } from '../status.js';

/** A task's lines do not name its wave, which shifts whenever another task is added. */
export function executionPlan(pack: Pack): Block {
  const { words, plan, waves, gaps } = pack;
  if (!plan) return undefined;
  return [
    facts([...planStatus(pack), [words.gaps.storiesWithoutTask, [...gaps.storiesWithoutTask].join(', ')]]),
    prose(plan.summary),
    prose(words.wavesNote),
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
  const { words } = pack;
  const stories = task.stories.flatMap((key) => itemOf(pack.project, 'story', key) ?? []);
  const ofStories = (field: 'rules' | 'screens') => [...new Set(stories.flatMap((story) => story[field]))];
  const unsettled = citedRules(pack, ofStories('rules')).flatMap(([key, marks]) =>
    marks.length > 0 ? key : [],
  );
  return [
    heading(3, titled(task)),
    callouts(staleMarks(pack, task)),
    prose(task.description),
    facts([
      [words.module, task.module],
      [words.stories, joined(task.stories)],
      [words.screens, joined(ofStories('screens'))],
      [words.restsOn, taggedRules(pack, unsettled)],
      [words.dependsOn, joined(task.dependsOn)],
      [words.size, task.size],
    ]),
  ];
}
