import type { Content } from '#domain';
import { type Block, bullets, md, prose, section } from '../markdown.js';
import { titled } from '../marks.js';
import type { Pack } from '../pack.js';

const described = (rules: Content<'rule'>[]) =>
  bullets(rules.map((rule) => md`${titled(rule)} — ${rule.description}`));

export const openQuestions = ({ words, questions }: Pack): Block =>
  section(2, words.openQuestions, described(questions));

export const assumptionList = ({ words, assumptions }: Pack): Block =>
  assumptions.length > 0 && [prose(words.assumptionsNote), described(assumptions)];

export const leftForLater = ({ words, later }: Pack): Block =>
  section(2, words.leftForLater, bullets(later.map(titled)));
