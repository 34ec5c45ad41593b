import { type Content, itemOf } from '#domain';
import { architecture } from '../pack/files/architecture.js';
import { leftForLater } from '../pack/files/caveats.js';
import { decisions } from '../pack/files/decisions.js';
import { rules } from '../pack/files/rules.js';
import {
  type Block,
  bullets,
  facts,
  heading,
  joined,
  Markdown,
  md,
  nested,
  numbered,
  prose,
  section,
} from '../pack/markdown.js';
import { callouts, staleMarks, storyMarks, taggedRules } from '../pack/marks.js';
import type { Pack } from '../pack/pack.js';
import { page } from '../pack/page.js';
import { planStatus, warnings } from '../pack/status.js';
import { numberOf } from './numbers.js';
import { taskDetails } from './task-details.js';

/** Kiro runs subtasks, so each task has one. Grouping them by epic or by wave would renumber them on a change. */
const subtaskId = (key: string) => `${numberOf(key)}.1`;

/** By name within the feature's folder. Headings and keywords are Kiro's, so they stay in English. */
export const kiroFiles = (pack: Pack): Record<string, string> => ({
  'requirements.md': page(pack, 'Requirements Document', requirements(pack)),
  'design.md': page(
    pack,
    'Design Document',
    section(2, 'Overview', prose(pack.brief?.summary)),
    architecture(pack),
    decisions(pack),
  ),
  'tasks.md': page(pack, md`Implementation Plan: ${pack.title}`, tasks(pack)),
});

function requirements(pack: Pack): Block {
  const { words, brief } = pack;
  return [
    section(
      2,
      'Introduction',
      md`**${pack.title}**`,
      brief && callouts(staleMarks(pack, brief)),
      prose(brief?.summary),
      facts([[words.audience, brief?.audience], ...warnings(pack)]),
      prose(words.kiro.numbers),
    ),
    section(
      2,
      'Requirements',
      pack.release.map((story) => requirement(pack, story)),
    ),
    rules(pack),
    section(2, words.successMeasures, bullets(brief?.successMeasures ?? [])),
    leftForLater(pack),
    section(2, words.outOfScope, bullets(brief?.outOfScope ?? [])),
  ];
}

function requirement(pack: Pack, story: Content<'story'>): Block {
  const { words } = pack;
  const criteria = story.criteria.map(
    ({ given, when, then }) =>
      md`WHEN ${when}, ${words.given.toLowerCase()} ${given}, THE ${words.kiro.system} SHALL ${words.kiro.ensure} ${then}`,
  );
  return [
    heading(3, md`Requirement ${numberOf(story.key)}: ${story.title}`),
    callouts(storyMarks(pack, story)),
    md`**User Story:** ${story.description}`,
    facts([
      [words.priority, story.priority],
      [words.rules, taggedRules(pack, story.rules)],
      [words.screens, joined(story.screens)],
    ]),
    section(4, 'Acceptance Criteria', numbered(criteria)),
  ];
}

function tasks(pack: Pack): Block {
  const { plan, waves } = pack;
  if (!plan) return undefined;
  const graph = waves.map(
    (wave, id) => `  ${JSON.stringify({ id, tasks: wave.map(({ key }) => subtaskId(key)) })}`,
  );
  return [
    section(2, 'Overview', prose(plan.summary), facts([...planStatus(pack), ...warnings(pack)])),
    section(2, 'Tasks', bullets(waves.flat().map((task) => checkbox(pack, task)))),
    section(
      2,
      'Task Dependency Graph',
      new Markdown(`\`\`\`json\n{"waves":[\n${graph.join(',\n')}\n]}\n\`\`\``),
    ),
  ];
}

function checkbox(pack: Pack, task: Content<'task'>): Markdown {
  const criteria = task.stories.flatMap((key) => {
    const story = itemOf(pack.project, 'story', key);
    return story && !story.retired && !story.later
      ? story.criteria.map((_, index) => `${numberOf(key)}.${index + 1}`)
      : [];
  });
  // Ids are digits and dots, which need no escaping in the middle of a line.
  const ids = (...list: string[]) => new Markdown(list.join(', '));
  const subtask = nested(
    md`[ ] ${ids(subtaskId(task.key))} ${pack.words.kiro.build(task.title)}`,
    ...taskDetails(pack, task, subtaskId),
    bullets(criteria.length > 0 ? [md`_Requirements: ${ids(...criteria)}_`] : []),
  );
  return nested(md`[ ] ${numberOf(task.key)}. ${task.title}`, bullets([subtask]));
}
