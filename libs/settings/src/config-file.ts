import { parse, type ParseError, printParseErrorCode } from 'jsonc-parser';
import { z } from 'zod';
import { agentIds, entryAgent } from '#domain';
import { codebasesConfig } from './codebase-config.js';
import { sitesConfig } from './site-config.js';
import { parseFile, SetupError, validated } from './setup-error.js';

const dollarsPerMillion = z.number().nonnegative();
const price = z.strictObject({
  input: dollarsPerMillion,
  output: dollarsPerMillion,
  cacheRead: dollarsPerMillion.optional(),
  cacheWrite: dollarsPerMillion.optional(),
});
export type Price = z.infer<typeof price>;

const agent = z
  .strictObject({
    model: z.string().min(1).optional(),
    contextTokens: z.int().min(16_000).default(200_000),
    maxOutputTokens: z.int().min(1_000).optional(),
  })
  .transform(({ maxOutputTokens, ...rest }) => ({
    ...rest,
    maxOutputTokens: maxOutputTokens ?? Math.min(32_000, Math.floor(rest.contextTokens / 4)),
  }))
  .refine(
    (sizes) => sizes.maxOutputTokens <= sizes.contextTokens / 2,
    'maxOutputTokens must be at most half of contextTokens',
  );

const agents = z.partialRecord(z.enum(agentIds), agent, {
  error: `must be an object such as {"${entryAgent}": {}}, with keys among ${agentIds.join(', ')}`,
});

const config = z.strictObject({
  agents: agents
    .refine((roster) => entryAgent in roster, `must include ${entryAgent}, with whom every session starts`)
    .prefault(Object.fromEntries(agentIds.map((id) => [id, {}]))),
  prices: z.record(z.string(), price).default({}),
  sites: sitesConfig.default({}),
  codebases: codebasesConfig.default({}),
});

export const defaultAgentConfig = agent.parse({});

/** JSON as people write it, with comments and trailing commas. A file with nothing in it sets nothing. */
export function parseConfigText(text: string): unknown {
  const errors: ParseError[] = [];
  const content: unknown = parse(text, errors, { allowTrailingComma: true, allowEmptyContent: true });
  const [first] = errors;
  if (!first) return content ?? {};
  const line = text.slice(0, first.offset).split(/\r\n?|\n/).length;
  const reason = printParseErrorCode(first.error).replace(/\B[A-Z]/g, ' $&');
  throw new SyntaxError(`line ${line} is not valid JSON: ${reason.toLowerCase()}.`);
}

export function readConfig(path: string, mustExist: boolean): z.infer<typeof config> {
  const content = parseFile<unknown>(path, parseConfigText);
  if (content === undefined && mustExist)
    throw new SetupError(`MUTIRAO_CONFIG names ${path}, which does not exist.`);
  return validated(config, content ?? {}, path);
}
