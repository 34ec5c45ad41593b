import { z } from 'zod';

const text = z.string().trim().min(1);
const codebase = z.strictObject({ path: text, branch: text.optional(), remote: text.optional() });

export const codebasesConfig = z.record(
  z.string().regex(/^[a-z0-9][a-z0-9-]{0,39}$/, 'must be lower-case letters, digits and hyphens'),
  codebase,
);

export type Codebase = z.infer<typeof codebase> & { id: string };
