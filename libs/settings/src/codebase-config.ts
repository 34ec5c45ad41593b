import { z } from 'zod';

export const branchName = z
  .string()
  .trim()
  .regex(/^[^-\s]\S*$/, "must be a branch's name");
export const remoteName = z.string().trim().regex(/^[^-]/, "must be a remote's name or URL");

const codebase = z.strictObject({
  path: z.string().trim().min(1),
  branch: branchName.optional(),
  remote: remoteName.optional(),
});

export const codebasesConfig = z.record(
  z.string().regex(/^[a-z0-9][a-z0-9-]{0,39}$/, 'must be lower-case letters, digits and hyphens'),
  codebase,
);

export type Codebase = z.infer<typeof codebase> & { id: string };
