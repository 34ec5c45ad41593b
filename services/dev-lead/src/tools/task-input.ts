import { z } from 'zod';
import { keyed, names, prose, title } from '#agent';

export const task = z.strictObject({
  id: title.optional().describe('Your own name for a new task, for dependsOn in this call'),
  ...keyed('TK-3'),
  title: title.optional(),
  description: prose.optional(),
  module: title.optional().describe("A module's name"),
  stories: names.optional().describe('Keys of the stories that it serves'),
  dependsOn: names.optional().describe('Ids in this call, or keys of existing tasks'),
  size: z.enum(['S', 'M', 'L']).optional(),
  followUpOf: title.optional().describe('The key of a finished task whose work this one brings up to date'),
});
export type TaskInput = z.infer<typeof task>;
