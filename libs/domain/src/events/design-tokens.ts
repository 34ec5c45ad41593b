import { z } from 'zod';

/** CSS values by custom property, such as `--brand`. No value refers to another. */
const properties = z.record(z.string(), z.string());

export const designTokens = z.object({
  /** The file that they were read from. */
  file: z.string(),
  light: properties,
  /** Only those that differ in the dark theme. */
  dark: properties,
  /** A sentence for each token of the file that cannot be used. */
  skipped: z.array(z.string()),
});
export type DesignTokens = z.infer<typeof designTokens>;
