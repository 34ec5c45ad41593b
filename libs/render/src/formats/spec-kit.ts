import type { Content } from '#domain';
import { architecture } from '../pack/files/architecture.js';
import { assumptionList, leftForLater, openQuestions } from '../pack/files/caveats.js';
import { decisions } from '../pack/files/decisions.js';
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
  table,
} from '../pack/markdown.js';
import { callouts, ruleMarks, staleMarks, storyMarks, tagged, taggedRules } from '../pack/marks.js';
import { packDirectory } from '../pack/pack-directory.js';
import type { Pack } from '../pack/pack.js';
import { page } from '../pack/page.js';
import { planStatus, warnings } from '../pack/status.js';
import { numberOf } from './numbers.js';
import { taskDetails } from './task-details.js';

const padded = (number: number) => String(number).padStart(3, '0');
const taskId = (key: string) => `T${padded(numberOf(key))}`;

/** By name within the feature's directory. Headings and keywords are Spec Kit's, so they stay in English. */
export const specKitFiles = (pack: Pack): Record<string, string> => ({
  'spec.md': page(pack, md`Feature Specification: ${pack.title}`, specification(pack)),
  'plan.md': page(pack, md`Implementation Plan: ${pack.title}`, plan(pack)),
  'tasks.md': page(pack, md`Tasks: ${pack.title}`, tasks(pack)),
});

/** Spec Kit's commands look for these sections, so an empty one is kept. */
const required = ({ words }: Pack, title: string, ...blocks: Block[]): Block =>
  section(2, title, blocks) || section(2, title, prose(words.notYet));

function specification(pack: Pack): Block {
  const { words, feature, brief, rules } = pack;
  const measures = (brief?.successMeasures ?? []).map(
    (text, index) => md`**SC-${padded(index + 1)}**: ${text}`,
  );
  return [
    words.specKit.setDirectory(packDirectory(feature)),
    prose(words.specKit.numbers),
    brief && callouts(staleMarks(pack, brief)),
    prose(brief?.summary),
    facts([[words.audience, brief?.audience], ...warnings(pack)]),
    required(
      pack,
      'User Scenarios & Testing',
      pack.release.map((story) => userStory(pack, story)),
    ),
    required(
      pack,
      'Requirements',
      section(3, 'Functional Requirements', bullets(rules.map((rule) => requirement(pack, rule)))),
    ),
    required(pack, 'Success Criteria', bullets(measures)),
    section(2, 'Assumptions', assumptionList(pack) || prose(words.none)),
    openQuestions(pack),
    leftForLater(pack),
    section(2, words.outOfScope, bullets(brief?.outOfScope ?? [])),
  ];
}

const userStory = (pack: Pack, story: Content<'story'>): Block => [
  heading(3, md`User Story ${numberOf(story.key)} - ${story.title} (Priority: P${story.priority})`),
  callouts(storyMarks(pack, story)),
  prose(story.description),
  facts([
    [pack.words.rules, taggedRules(pack, story.rules)],
    [pack.words.screens, joined(story.screens)],
  ]),
  md`
**Acceptance Scenarios**:
  `,
  numbered(
    story.criteria.map(({ given, when, then }) => md`**Given** ${given}, **When** ${when}, **Then** ${then}`),
  ),
];

function requirement(pack: Pack, rule: Content<'rule'>): Markdown {
  const text = md`${rule.title} — ${rule.description}`;
  const shown = rule.kind === 'question' ? md`[NEEDS CLARIFICATION: ${text}]` : text;
  return tagged(md`**FR-${padded(numberOf(rule.key))}**: ${shown}`, ruleMarks(pack, rule));
}

function plan(pack: Pack): Block {
  const { words, modules, image, rules } = pack;
  const constraints = rules.filter((rule) => rule.kind === 'constraint');
  const context = facts([
    [words.stack, joined([...new Set(modules.map(({ stack }) => stack))], '; ')],
    [words.developmentImage, image?.image],
    [words.constraints, joined(constraints.map(({ key }) => `FR-${padded(numberOf(key))}`))],
  ]);
  const structure = table(
    [words.module, words.path, words.stack],
    modules.map((module) => [
      tagged(md`${module.name}`, staleMarks(pack, module)),
      module.path ?? '',
      module.stack,
    ]),
  );
  return [
    facts(planStatus(pack)),
    required(pack, 'Summary', prose(pack.brief?.summary), prose(pack.plan?.summary)),
    required(pack, 'Technical Context', context),
    required(pack, 'Project Structure', structure),
    architecture(pack),
    decisions(pack),
  ];
}

function tasks(pack: Pack): Block {
  const { words, waves } = pack;
  if (!pack.plan) return undefined;
  return [
    facts([...planStatus(pack), ...warnings(pack)]),
    waves.map((wave, index) =>
      section(
        2,
        `Phase ${index + 1}: ${words.wave} ${index + 1}`,
        bullets(wave.map((task) => checkbox(pack, task))),
      ),
    ),
    section(2, 'Dependencies & Execution Order', prose(words.specKit.order)),
  ];
}

/** Even a task alone in its wave has `[P]`: otherwise adding a task beside it would change its line. */
function checkbox(pack: Pack, task: Content<'task'>): Markdown {
  const [story] = task.stories;
  const labels = new Markdown(story === undefined ? '[P]' : `[P] [US${numberOf(story)}]`);
  return nested(md`[ ] ${taskId(task.key)} ${labels} ${task.title}`, ...taskDetails(pack, task, taskId));
}
