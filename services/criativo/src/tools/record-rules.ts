import { z } from 'zod';
import { defineTool, keyed, prose, savedAs, title, type ToolContext } from '#agent';
import { type Content, ignoringCaseAndSpacing, itemOf, listed } from '#domain';

const rule = z.strictObject({
  ...keyed('BR-3'),
  title: title.optional().describe('Needed for a new rule'),
  description: prose
    .optional()
    .describe('Needed for a new rule. The whole rule with its figures, even those that the title has'),
  kind: z
    .enum(['rule', 'constraint', 'question'])
    .optional()
    .describe('Default rule. A question is still open'),
  quote: prose
    .optional()
    .describe(
      'The exact, unbroken words, of the person or of a document, that this rests on. Without them it is marked as assumed. Send them again with any new description, which otherwise loses its quote',
    ),
});

export const recordRules = defineTool({
  name: 'record_rules',
  description:
    'Records or revises business rules, constraints and open questions. Rules that you leave out stay.',
  input: { rules: z.array(rule).min(1) },
  unavailable: ({ turn }) =>
    turn.readinessEventId &&
    'The person has closed the rules for this brief. Call write_brief, and nothing else.',
  run({ rules }, tool) {
    const { merge, event } = tool;
    for (const { key, retired, reconfirm, quote, ...fields } of rules) {
      const before = key === undefined ? undefined : itemOf(tool.project, 'rule', key);
      // Words that backed one description say nothing of another.
      const isReworded = !before || (fields.description ?? before.description) !== before.description;
      const origin = sourceOf(quote, tool);
      // A quote that is not found takes nothing from what a person has stated or confirmed.
      const keepsSource = !isReworded && origin.source === 'assumed';
      merge.counted('rule', key, {
        fields: { ...fields, ...(keepsSource ? {} : origin) },
        defaults: { kind: 'rule' },
        cleared: keepsSource ? [] : ['quote', 'messageId', 'document'],
        retired,
        reconfirm,
      });
    }
    merge.checkLimit('rule');

    const saved = merge.changed('rule');
    const assumed = saved.filter(
      (rule) => rule.source === 'assumed' && rule.kind !== 'question' && !rule.retired,
    );
    const assumptions =
      assumed.length > 0
        ? ` Marked as assumed, for want of a quote found in the person's messages or documents: ${listed(assumed.map(({ key }) => key))}. If they did state one, send its key and their exact words as quote.`
        : '';
    return {
      text: savedAs(saved) + assumptions,
      events: saved.map((rule) => event('artifact.business_rule', rule)),
    };
  },
});

/** The person's own words come before a document's. */
function sourceOf(
  quote: string | undefined,
  { said }: ToolContext,
): Pick<Content<'rule'>, 'source' | 'quote' | 'messageId' | 'document'> {
  const words = ignoringCaseAndSpacing(quote ?? '');
  if (words === '') return { source: 'assumed' };
  const message = said.findLast(({ text, document }) => !document && text.includes(words));
  if (message) return { source: 'stated', quote, messageId: message.id };

  const { id = '', text = '', document } = said.findLast((source) => source.text.includes(words)) ?? {};
  if (!document) return { source: 'assumed' };
  const offset = text.indexOf(words);
  const line = document.lineStarts.findLastIndex((start) => start <= offset) + 1;
  return { source: 'imported', quote, document: { id, name: document.name, line } };
}
