import type { MessageCreateParams } from '@anthropic-ai/sdk/resources/messages';
import { z } from 'zod';
import { invalidRequest } from './api-error.js';

const cacheControl = z
  .strictObject({ type: z.literal('ephemeral'), ttl: z.enum(['5m', '1h']).optional() })
  .nullish();

const toolName = z.string().regex(/^[a-zA-Z0-9_-]{1,128}$/);
const toolId = z.string().regex(/^[a-zA-Z0-9_-]+$/);
const removed = z.never('is not supported by this model').optional();

const text = z.object({
  type: z.literal('text'),
  text: z.string().regex(/\S/, 'text content blocks must contain non-whitespace text'),
  cache_control: cacheControl,
});

const image = z.object({
  type: z.literal('image'),
  source: z.object({
    type: z.string(),
    media_type: z.enum(['image/jpeg', 'image/png', 'image/gif', 'image/webp']).optional(),
  }),
  cache_control: cacheControl,
});

const attachment = z.object({ type: z.enum(['document', 'search_result']), cache_control: cacheControl });

const contentOf = <Schema extends z.ZodType>(blocks: Schema) =>
  z.preprocess((content) => {
    if (typeof content !== 'string') return content;
    return content === '' ? [] : [{ type: 'text', text: content }];
  }, blocks);

const toolUse = z.object({
  type: z.literal('tool_use'),
  id: toolId,
  name: z.string().min(1),
  input: z.object({}, 'Input should be a valid dictionary'),
  cache_control: cacheControl,
});

const toolResult = z
  .object({
    type: z.literal('tool_result'),
    tool_use_id: toolId,
    content: contentOf(z.array(z.discriminatedUnion('type', [text, image, attachment]))).optional(),
    is_error: z.boolean().optional(),
    cache_control: cacheControl,
  })
  .refine(
    (result) => !result.is_error || result.content?.length,
    'content cannot be empty if `is_error` is true',
  );

// Strict, so that a cache marker on a thinking block is refused.
const thinking = z.strictObject({ type: z.literal('thinking'), thinking: z.string(), signature: z.string() });

const messageOf = (role: string, block: z.ZodType) =>
  z.strictObject({
    role: z.literal(role),
    content: contentOf(z.array(block).min(1, 'all messages must have non-empty content')),
  });

const message = z.discriminatedUnion('role', [
  messageOf('user', z.discriminatedUnion('type', [text, image, attachment, toolResult])),
  messageOf('assistant', z.discriminatedUnion('type', [text, thinking, toolUse])),
  messageOf('system', text),
]);

const noCombinator = z
  .never('input_schema does not support oneOf, allOf, or anyOf at the top level')
  .optional();

const tool = z.object({
  name: toolName,
  description: z.string().optional(),
  input_schema: z.object({
    type: z.literal('object'),
    oneOf: noCombinator,
    allOf: noCombinator,
    anyOf: noCombinator,
  }),
  cache_control: cacheControl,
});

const request = z.object({
  model: z.string().min(1),
  max_tokens: z.int().nonnegative(),
  messages: z.array(message).min(1, 'at least one message is required'),
  system: contentOf(z.array(text)).optional(),
  tools: z
    .array(tool)
    .refine(
      (tools) => new Set(tools.map(({ name }) => name)).size === tools.length,
      'Tool names must be unique',
    )
    .optional(),
  stream: z.boolean().optional(),
  cache_control: cacheControl,
  temperature: removed,
  top_p: removed,
  top_k: removed,
});

/** Only checks: zod's copy has its keys reordered, and the cache depends on their order. */
export function checkShape(body: unknown): asserts body is MessageCreateParams {
  const issue = request.safeParse(body).error?.issues[0];
  if (issue) throw invalidRequest(`${issue.path.join('.') || 'body'}: ${issue.message}`);
}
