import { z } from 'zod';

const properties = z.record(z.string(), z.string());

export const designTokens = z.object({
  /** The file that they were read from. */
  file: z.string(),
  /** CSS values by custom property, such as `--brand`. */
  light: properties,
  dark: properties,
});
export type DesignTokens = z.infer<typeof designTokens>;
