import { z } from 'zod';

/** Where an approved pack goes, as the approval card shows it. Without one, to the project's own repository. */
export const destination = z.object({
  codebase: z.string(),
  remote: z.string().optional(),
  /** Of the addresses behind `remote`, by which a delivery tells that it would now go elsewhere. */
  remoteDigest: z.string().optional(),
});
export type Destination = z.infer<typeof destination>;

/** A feature's pack as it stands on its branch of a codebase. */
const codebaseDelivery = z.object({
  branch: z.string(),
  directory: z.string(),
  commit: z.string(),
  pushed: z.boolean(),
  /** Why it was not pushed, where the card or the configuration names a remote. */
  notice: z.string().optional(),
});
export type CodebaseDelivery = z.infer<typeof codebaseDelivery>;

export const repositoryEvents = {
  'repository.provisioned': z.object({}),
  /** Naming the same one again has every feature read its newest commit. */
  'codebase.chosen': z.object({ codebase: z.string().nullable() }),
  /** The commit that the feature's agents read. */
  'codebase.pinned': z.object({ codebase: z.string(), commit: z.string() }),
  /** It comes with the action's outcome, which is a failure if the push failed. */
  'codebase.delivered': codebaseDelivery.extend({ actionId: z.string(), codebase: z.string() }),
  'proposed_action.executed': z.object({
    actionId: z.string(),
    /** On the codebase's branch, where there is one. */
    commit: z.string(),
    directory: z.string(),
    /** The SHA-256 of each file as written, by which a later pack tells whether someone edited it. */
    files: z.record(z.string(), z.string()),
    /** Files left alone because someone had edited them. */
    kept: z.array(z.string()),
  }),
};
