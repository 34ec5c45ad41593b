import { type Content, find, itemOf } from '#domain';
import { type Block, joined, type Markdown, md, quotation } from './markdown.js';
import { isAssumed, type Pack } from './pack.js';

/** Something that the reader must know before building on an item. */
export type Mark = [label: string, explanation: string];

/** Screens and modules have keys too, but people know them by id and by name. */
export function nameOf({ project }: Pack, key: string): string {
  const item = find(project.items, key);
  if (item?.type === 'screen') return item.id;
  return item?.type === 'module' ? item.name : key;
}

export function staleMarks(pack: Pack, item: { key: string }): Mark[] {
  const { project, words } = pack;
  const reasons = pack
    .changedUnder(item.key)
    .map((key) => (find(project.items, key)?.retired ? words.withdrawn : words.changed)(nameOf(pack, key)));
  return reasons.length === 0 ? [] : [[words.stale, `${reasons.join('; ')}.`]];
}

const doubtMarks = ({ words: { marks } }: Pack, rule: Content<'rule'>): Mark[] =>
  [rule.kind === 'question' && marks.question, isAssumed(rule) && marks.assumed].filter(
    (mark) => mark !== false,
  );

export function ruleMarks(pack: Pack, rule: Content<'rule'>): Mark[] {
  const { gaps, words } = pack;
  const { marks } = words;
  const stories = pack.storiesOfRule(rule.key);
  return [
    ...doubtMarks(pack, rule),
    rule.kind === 'rule' && stories.length > 0 && stories.every((story) => story.later) && marks.later,
    gaps.rulesAfterBrief.has(rule.key) && marks.afterBrief,
    gaps.rulesWithoutStory.has(rule.key) && marks.noStory,
  ].filter((mark) => mark !== false);
}

export function storyMarks(pack: Pack, story: Content<'story'>): Mark[] {
  const { marks } = pack.words;
  return [
    story.later && marks.later,
    ...staleMarks(pack, story),
    pack.gaps.storiesWithoutModule.has(story.key) && marks.noModule,
    pack.gaps.storiesWithoutTask.has(story.key) && marks.noTask,
  ].filter((mark) => mark !== false);
}

export const screenMarks = (pack: Pack, screen: Content<'screen'>): Mark[] => [
  ...staleMarks(pack, screen),
  ...(pack.gaps.screensWithoutStory.has(screen.id) ? [pack.words.marks.noStory] : []),
];

/** The rules that an item cites, each with what is unsettled about it. */
export const citedRules = (pack: Pack, keys: string[]): [key: string, marks: Mark[]][] =>
  keys.map((key) => {
    const rule = itemOf(pack.project, 'rule', key);
    return [key, rule && !rule.retired ? doubtMarks(pack, rule) : []];
  });

/** Marks in full, for under an item's heading. */
export const callouts = (marks: Mark[]): Block =>
  marks.map(([label, explanation]) => quotation(md`**${label}:** ${explanation}`));

/** A name with its marks in short, for a table or a list. */
export const tagged = (name: Markdown, marks: Mark[]): Markdown =>
  marks.length === 0 ? name : md`${name} **(${joined(marks.map(([label]) => label))})**`;

export const titled = ({ key, title }: { key: string; title: string }): Markdown => md`${key} · ${title}`;

export const taggedRules = (pack: Pack, keys: string[]): Markdown =>
  joined(citedRules(pack, keys).map(([key, marks]) => tagged(md`${key}`, marks)));
