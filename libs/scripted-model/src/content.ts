import type { ContentBlockParam, ToolResultBlockParam } from '@anthropic-ai/sdk/resources/messages';

export type Block = ContentBlockParam | Exclude<ToolResultBlockParam['content'], string | undefined>[number];

/** A plain string is the API's shorthand for one text block. */
export function blocksOf(content: string | readonly Block[] | undefined): readonly Block[] {
  if (!content) return [];
  return typeof content === 'string' ? [{ type: 'text', text: content }] : content;
}

export const textOf = (blocks: readonly Block[]): string =>
  blocks.flatMap((block) => (block.type === 'text' ? [block.text] : [])).join('\n');

const BYTES_PER_TOKEN = 4;

export const estimateTokens = (text: string): number => Math.ceil(Buffer.byteLength(text) / BYTES_PER_TOKEN);
