import { createHash } from 'node:crypto';
import type { CacheControlEphemeral, MessageCreateParams } from '@anthropic-ai/sdk/resources/messages';
import { blocksOf, estimateTokens, type Block } from './content.js';

// The API scales an image down to about this, however many bytes it arrived in.
const IMAGE_TOKENS = 1_600;

export interface PromptPart {
  /** What the model would read of it: no cache marker, and keys in the order they were sent. */
  text: string;
  /** Of the whole prompt, up to and including this part. */
  tokensSoFar: number;
  marker: CacheControlEphemeral | undefined;
  /** Absent from tools and the system prompt. */
  source?: { block: Block; message: number; position: number };
}

/** Tools, then the system prompt, then the messages, block by block. */
export type Prompt = readonly PromptPart[];

export function flattenPrompt(body: MessageCreateParams): Prompt {
  const parts: PromptPart[] = [];
  const add = (section: string, item: object, source?: PromptPart['source']) => {
    const { cache_control: marker, ...content } = item as { cache_control?: CacheControlEphemeral | null };
    const json = JSON.stringify(content);
    const tokens = source?.block.type === 'image' ? IMAGE_TOKENS : estimateTokens(json);
    parts.push({
      text: section + json,
      tokensSoFar: tokensOf(parts) + tokens,
      marker: marker ?? undefined,
      source,
    });
  };

  for (const tool of body.tools ?? []) add('tool', tool);
  for (const block of blocksOf(body.system)) add('instructions', block);
  body.messages.forEach(({ role, content }, message) => {
    blocksOf(content).forEach((block, position) => {
      if (block.type === 'tool_result' && Array.isArray(block.content)) {
        // Nested blocks have markers and images of their own. The envelope goes last, as its marker covers them.
        for (const inner of block.content) add('result', inner, { block: inner, message, position });
        add(role, { ...block, content: undefined }, { block, message, position });
      } else {
        add(role, block, { block, message, position });
      }
    });
  });
  return parts;
}

export const tokensOf = (prompt: Prompt, length = prompt.length): number =>
  prompt[length - 1]?.tokensSoFar ?? 0;

/** Digests the prefixes of the given lengths in one pass, and returns a lookup by length. */
export function digestPrefixes(prompt: Prompt, lengths: number[]): (length: number) => string {
  const hash = createHash('sha256');
  const digests = new Map<number, string>();
  let hashed = 0;
  for (const length of lengths.toSorted((a, b) => a - b)) {
    for (const { text } of prompt.slice(hashed, length)) hash.update(text);
    hashed = length;
    digests.set(length, hash.copy().digest('base64'));
  }
  return (length) => digests.get(length) ?? '';
}
