import { z } from 'zod';
import { designTokensOf, type Project } from '#domain';
import { brandOf } from '#render';
import { view } from '../http/openapi.js';

const values = {
  value: z.string(),
  dark: z.string().optional().describe('In the dark theme, where it differs'),
  isColour: z.boolean(),
};

const mapping = z.object({
  ours: z.string(),
  theirs: z.string(),
  adjusted: z.boolean().describe('Changed from theirs, so that it can be read'),
  ...values,
});

const ownToken = z.object({
  name: z.string().describe('As a screen uses it'),
  declaredAs: z.string().describe('Differs from the name where the design system has one of the same'),
  ...values,
});

const tokens = view(
  'DesignTokens',
  z.object({
    file: z.string(),
    version: z.int(),
    themes: z.array(z.enum(['light', 'dark'])),
    mapped: z.array(mapping).describe("The design system's tokens that the file set"),
    own: z.array(ownToken),
    skipped: z.array(z.string()).describe('A sentence for each token that cannot be used'),
  }),
);

export const projectTokens = view('ProjectTokens', z.object({ tokens: tokens.nullable() }));

export function tokensOf(project: Project): z.infer<typeof projectTokens> {
  const item = designTokensOf(project);
  if (!item) return { tokens: null };
  return { tokens: { file: item.file, version: item.version, ...brandOf(item), skipped: item.skipped } };
}
