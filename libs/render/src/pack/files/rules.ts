import type { Content } from '#domain';
import { type Block, facts, heading, joined, prose, section } from '../markdown.js';
import { callouts, ruleMarks, titled } from '../marks.js';
import { keysOf, type Pack } from '../pack.js';
import type { TextFact } from '../status.js';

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

/** A quote that code did not find in a message or a document is nobody's, and is never shown as such. */
export function originOf({ words }: Pack, { source, quote, document }: Rule): TextFact[] {
  const quoted = quote && `“${quote}”`;
  switch (source) {
    case 'stated':
      return [[words.said, quoted]];
    case 'imported':
      return [
        [
          words.origin,
          [quoted, document && words.fromDocument(document.name, document.line)].filter(Boolean).join(' — '),
        ],
      ];
    case 'confirmed':
      return [[words.origin, words.confirmed]];
    case 'assumed':
      return [];
  }
}

const entry = (pack: Pack, rule: Rule): Block => [
  heading(3, titled(rule)),
  callouts(ruleMarks(pack, rule)),
  prose(rule.description),
  facts([
    ...originOf(pack, rule),
    [pack.words.stories, joined(keysOf(pack.storiesOfRule(rule.key)))],
    [pack.words.decisions, joined(keysOf(pack.decisionsOfRule(rule.key)))],
  ]),
];
