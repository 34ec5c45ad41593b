import { z } from 'zod';

/** Where an approved pack goes, as the approval card shows it. Without one, to the project's own repository. */
export const destination = z.object({ codebase: z.string(), remote: z.string().optional() });
export type Destination = z.infer<typeof destination>;

export const repositoryEvents = {
  'repository.provisioned': z.object({}),
  'proposed_action.executed': z.object({
    actionId: z.string(),
    commit: z.string(),
    directory: z.string(),
    /** The SHA-256 of each file as written, by which a later pack tells whether someone edited it. */
    files: z.record(z.string(), z.string()),
    /** Files left alone because someone had edited them. */
    kept: z.array(z.string()),
  }),
};
