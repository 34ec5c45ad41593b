import type { Content } from '#domain';
import { originOf } from '../../pack/files/rules.js';
import { citedRules, ruleMarks, staleMarks, storyMarks } from '../../pack/marks.js';
import type { Pack } from '../../pack/pack.js';
import { markup } from '../../prototype/markup.js';
import {
  badges,
  bullets,
  callouts,
  entry,
  facts,
  keyed,
  listOf,
  note,
  paragraphs,
  type Part,
  row,
  section,
  table,
} from './parts.js';

export function scope(pack: Pack): Part {
  const { words, brief, later } = pack;
  return [
    brief && callouts(staleMarks(pack, brief)),
    section(words.audience, paragraphs(brief?.audience)),
    section(words.successMeasures, bullets(brief?.successMeasures ?? [])),
    section(words.outOfScope, bullets(brief?.outOfScope ?? [])),
    section(
      words.leftForLater,
      later.map((story) =>
        entry(keyed(story), callouts(staleMarks(pack, story)), paragraphs(story.description)),
      ),
    ),
  ];
}

export function toSettle({ words, questions, assumptions }: Pack): Part {
  const described = (rules: Content<'rule'>[]) =>
    rules.map((rule) => entry(keyed(rule), paragraphs(rule.description)));
  return [
    section(words.openQuestions, described(questions)),
    assumptions.length > 0 && section(words.assumptions, note(words.assumptionsNote), described(assumptions)),
  ];
}

export function stories(pack: Pack): Part {
  const { words, epics, release } = pack;
  if (release.length === 0) return undefined;
  const ofEpic = (key: string) => pack.storiesOfEpic(key).filter((story) => !story.later);
  return [
    note(words.priorityNote),
    epics.map((epic) =>
      section(
        keyed(epic),
        ofEpic(epic.key).map((story) => storyEntry(pack, story)),
      ),
    ),
  ];
}

function storyEntry(pack: Pack, story: Content<'story'>): Part {
  const { words } = pack;
  return entry(
    keyed(story),
    callouts(storyMarks(pack, story)),
    paragraphs(story.description),
    table(
      'criteria',
      [words.given, words.when, words.then],
      story.criteria.map(({ given, when, then }) => row([given, when, then])),
    ),
    facts([
      [words.priority, String(story.priority)],
      [
        words.rules,
        listOf(citedRules(pack, story.rules).map(([key, marks]) => markup`${key}${badges(marks)}`)),
      ],
      [words.screens, listOf(story.screens)],
      [
        words.tasks,
        listOf(pack.tasksOfStory(story.key).map(({ key, size }) => (size ? `${key} (${size})` : key))),
      ],
    ]),
  );
}

export function rules(pack: Pack): Part {
  const { words } = pack;
  const ofKind = (kind: Content<'rule'>['kind']) =>
    pack.rules
      .filter((rule) => rule.kind === kind)
      .map((rule) =>
        entry(
          markup`${keyed(rule)}${badges(ruleMarks(pack, rule))}`,
          paragraphs(rule.description),
          facts(originOf(pack, rule)),
        ),
      );
  return [section(words.businessRules, ofKind('rule')), section(words.constraints, ofKind('constraint'))];
}
