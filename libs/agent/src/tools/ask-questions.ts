import { z } from 'zod';
import { title } from './fields.js';
import { defineTool, upsert } from './tool.js';

const mostQuestions = 20;

export const askQuestions = defineTool({
  name: 'ask_questions',
  description:
    'Shows the person a short form and ends your turn. Their answers arrive as a message. A select always lets them write another answer, so add no "other" option.',
  endsTurn: true,
  input: {
    questions: z
      .array(
        z.strictObject({
          id: title,
          label: z.string().trim().min(1).max(1_000),
          type: z.enum(['text', 'textarea', 'select']),
          options: z.array(title).max(20).optional().describe('For a select'),
        }),
      )
      .min(1),
  },
  combine: (earlier, later) => ({ questions: upsert(earlier.questions, later.questions, ({ id }) => id) }),
  run({ questions }, { agent, context, event, merge }) {
    if (questions.length > mostQuestions)
      merge.problems.push(`Ask at most ${mostQuestions} questions at once.`);
    if (new Set(questions.map(({ id }) => id)).size < questions.length) {
      merge.problems.push('Give each question its own id.');
    }
    for (const { id, type, options } of questions) {
      if (type === 'select' && !options?.length) merge.problems.push(`The select "${id}" needs options.`);
    }
    return {
      text: 'The form is shown.',
      events: [event('questions.asked', { agent, formId: context.newId(), questions })],
    };
  },
});
