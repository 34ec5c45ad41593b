import type { Content } from '#domain';
import { type Block, facts, heading, joined, type Markdown, md, prose, section } from '../markdown.js';
import { callouts, ruleMarks, titled } from '../marks.js';
import { keysOf, type Pack } from '../pack.js';

type Rule = Content<'rule'>;

export function rules(pack: Pack): Block {
  const { words } = pack;
  const ofKind = (kind: Rule['kind']) =>
    pack.rules.filter((rule) => rule.kind === kind).map((rule) => entry(pack, rule));
  return [
    section(2, words.businessRules, ofKind('rule')),
    section(2, words.constraints, ofKind('constraint')),
    section(2, words.openQuestions, ofKind('question')),
  ];
}

/** A quote that code did not find in the person's messages is not theirs, and is never shown as such. */
export const statedQuote = ({ source, quote }: Rule): Markdown =>
  source === 'stated' && quote ? md`“${quote}”` : md``;

const entry = (pack: Pack, rule: Rule): Block => [
  heading(3, titled(rule)),
  callouts(ruleMarks(pack, rule)),
  prose(rule.description),
  facts([
    [pack.words.said, statedQuote(rule)],
    [pack.words.stories, joined(keysOf(pack.storiesOfRule(rule.key)))],
    [pack.words.decisions, joined(keysOf(pack.decisionsOfRule(rule.key)))],
  ]),
];
