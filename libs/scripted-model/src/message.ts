import { randomUUID } from 'node:crypto';
import type { Message, TextBlock, ThinkingBlock, ToolUseBlock } from '@anthropic-ai/sdk/resources/messages';
import { estimateTokens } from './content.js';
import type { InputUsage } from './prompt-cache.js';
import type { Prompt } from './prompt.js';
import type { Reply } from './script.js';
import { signThinking } from './thinking-signature.js';

export type ReplyBlock = ThinkingBlock | TextBlock | ToolUseBlock;
export type ReplyMessage = Omit<Message, 'content'> & { content: ReplyBlock[] };

export const newId = (prefix: string): string => `${prefix}_${randomUUID().replaceAll('-', '')}`;

export function composeMessage(reply: Reply, model: string, prompt: Prompt, input: InputUsage): ReplyMessage {
  const content = composeContent(reply, prompt);
  const stopReason = reply.stopReason ?? (reply.calls?.length ? 'tool_use' : 'end_turn');
  return {
    id: newId('msg'),
    type: 'message',
    role: 'assistant',
    model,
    content,
    container: null,
    diagnostics: null,
    stop_reason: stopReason,
    stop_details: stopReason === 'refusal' ? { type: 'refusal', category: null, explanation: null } : null,
    stop_sequence: null,
    usage: {
      ...input,
      output_tokens: Math.max(1, estimateTokens(content.map(writtenText).join(''))),
      output_tokens_details: null,
      inference_geo: null,
      server_tool_use: null,
      service_tier: 'standard',
      speed: null,
    },
  };
}

function composeContent({ thinking, text, calls = [], fault }: Reply, prompt: Prompt): ReplyBlock[] {
  const content: ReplyBlock[] = [];
  if (thinking !== undefined)
    content.push({ type: 'thinking', thinking, signature: signThinking(prompt, thinking) });
  if (text) content.push({ type: 'text', text, citations: null });
  for (const { name, input } of calls) {
    content.push({
      type: 'tool_use',
      id: newId('toolu'),
      name,
      input: input ?? {},
      caller: { type: 'direct' },
    });
  }
  // A fault in mid-stream needs something to interrupt.
  if (fault && content.length === 0)
    content.push({ type: 'text', text: 'This reply breaks', citations: null });
  return content;
}

export function writtenText(block: ReplyBlock): string {
  if (block.type === 'tool_use') return JSON.stringify(block.input);
  return block.type === 'text' ? block.text : block.thinking;
}

/** The call that the token limit interrupts, if any. */
export function cutCall({ stop_reason, content }: ReplyMessage): ToolUseBlock | undefined {
  const last = content.at(-1);
  return stop_reason === 'max_tokens' && last?.type === 'tool_use' ? last : undefined;
}
