import { z } from 'zod';
import { defineTool, keyed, names, prose, savedAs, title } from '#agent';

export const recordDecision = defineTool({
  name: 'record_decision',
  description:
    'Records or revises one architecture decision. A new one needs title, context, decision, consequences and alternatives.',
  input: {
    ...keyed('ADR-1'),
    title: title.optional(),
    context: prose.optional(),
    decision: prose.optional(),
    consequences: prose.optional(),
    alternatives: z.array(prose).max(20).optional().describe('Each with why it lost'),
    rules: names.optional().describe('Keys of the rules that drove it'),
  },
  run({ key, retired, reconfirm, ...fields }, { merge, event }) {
    merge.counted('decision', key, {
      fields,
      defaults: { rules: [] },
      sources: ({ rules }, label) => merge.cite('rule', rules, label),
      retired,
      reconfirm,
    });
    const saved = merge.changed('decision');
    return {
      text: savedAs(saved),
      events: saved.map((decision) => event('artifact.decision_record', decision)),
    };
  },
});
