import type { ToolResultBlockParam, ToolUseBlockParam } from '@anthropic-ai/sdk/resources/messages';
import { z } from 'zod';
import { listed } from '#domain';
import { decodeInput } from './decode-input.js';

const issuesShown = 30;

/** What the model is told of a tool, and what its calls are checked against. */
export interface DeclaredTool<Input = unknown> {
  name: string;
  description: string;
  input: z.ZodType<Input>;
  schema: z.core.JSONSchema.BaseSchema;
}

/** The input is declared once: the model's JSON Schema, the type and the validation all come from it. */
export function declareInput<Shape extends z.ZodRawShape>(shape: Shape) {
  const input = z.strictObject(shape);
  const { $schema, ...schema } = z.toJSONSchema(input, { io: 'input' });
  return { input, schema };
}

export const callRefusals = {
  afterTheEnd: 'An earlier call in this response ended the turn.',
  unknownTool: (name: string, tools: DeclaredTool[]) =>
    `There is no tool ${name}. Yours are ${listed(tools.map((tool) => tool.name))}.`,
  /** Ending the turn now would drop the refused work without the model ever hearing of it. */
  unmended: (names: string[]) =>
    `It would end the turn while your ${listed(names)} call stands refused. Mend that, then call this again.`,
};

export function readInput<Input>(
  call: ToolUseBlockParam,
  tool: DeclaredTool<Input>,
): { input: Input } | { problem: string } {
  const parsed = tool.input.safeParse(decodeInput(call.input, tool.schema));
  if (parsed.success) return { input: parsed.data };
  return {
    problem: `Mend the input and call again.\n${z.prettifyError({ issues: parsed.error.issues.slice(0, issuesShown) })}`,
  };
}

export const resultOf = (
  call: ToolUseBlockParam,
  content: NonNullable<ToolResultBlockParam['content']>,
): ToolResultBlockParam => ({
  type: 'tool_result',
  tool_use_id: call.id,
  content: typeof content === 'string' ? content.toWellFormed() : content,
});

export const refusalOf = (call: ToolUseBlockParam, why: string): ToolResultBlockParam => ({
  ...resultOf(call, `Refused, and nothing of this call was saved. ${why}`),
  is_error: true,
});
