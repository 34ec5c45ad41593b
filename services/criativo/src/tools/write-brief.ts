import { z } from 'zod';
import { defineTool, offerOnward, prose, standing, title } from '#agent';
import { featureRules, soleItem } from '#domain';

export const writeBrief = defineTool({
  name: 'write_brief',
  description:
    'Writes the product brief and offers it to the team. Only after the person has clicked that they are ready, or in an update. Code adds the rules. A first brief needs title and summary; later, fields that you leave out stay. Ends your turn.',
  endsTurn: true,
  input: {
    title: title.optional(),
    summary: prose.optional().describe('The problem, who has it, and what changes for them'),
    audience: prose.optional(),
    successMeasures: z.array(prose).max(50).optional(),
    outOfScope: z.array(prose).max(50).optional(),
    reconfirm: standing.reconfirm,
  },
  unavailable: ({ turn }) =>
    turn.readinessEventId !== undefined || turn.update
      ? undefined
      : 'The brief is written only when the person clicks that they are ready. If you think that they are, tell them so.',
  run(input, tool) {
    const { project, feature, merge, event } = tool;
    const before = soleItem(project, feature, 'brief');
    const rules = featureRules(project, feature).map((rule) => rule.key);
    const fields = {
      title: input.title ?? before?.title ?? '',
      summary: input.summary ?? before?.summary ?? '',
      audience: input.audience ?? before?.audience,
      successMeasures: input.successMeasures ?? before?.successMeasures ?? [],
      outOfScope: input.outOfScope ?? before?.outOfScope ?? [],
      rules,
    };
    if (!fields.title || !fields.summary) merge.problems.push('The brief needs title and summary.');
    const brief = event('artifact.product_brief', merge.sole('brief', fields, rules));
    const offer = offerOnward(tool, brief.id);
    return {
      text: `Saved the brief, with ${rules.length} rules. ${offer.text}`,
      events: [brief, ...offer.events],
    };
  },
});
