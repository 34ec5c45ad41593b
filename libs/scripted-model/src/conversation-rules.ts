import type { MessageParam } from '@anthropic-ai/sdk/resources/messages';
import { invalidRequest } from './api-error.js';
import { blocksOf, type Block } from './content.js';

export function checkConversation(messages: MessageParam[]): void {
  if (messages.at(-1)?.role === 'assistant') {
    throw invalidRequest('This model does not support assistant message prefill. End with a user message.');
  }
  const usedIds = new Set<string>();
  let awaitedIds: string[] = [];
  messages.forEach(({ content }, index) => {
    const blocks = blocksOf(content);
    checkResults(blocks, awaitedIds, index);
    awaitedIds = blocks.filter((block) => block.type === 'tool_use').map(({ id }) => id);
    for (const id of awaitedIds) {
      if (usedIds.has(id)) throw invalidRequest(`messages.${index}: \`tool_use\` ids must be unique: ${id}`);
      usedIds.add(id);
    }
  });
}

function checkResults(blocks: readonly Block[], awaitedIds: string[], index: number): void {
  const unanswered = new Set(awaitedIds);
  for (const [position, block] of blocks.entries()) {
    if (block.type !== 'tool_result') {
      if (unanswered.size > 0) break;
    } else if (!unanswered.delete(block.tool_use_id)) {
      const problem = awaitedIds.includes(block.tool_use_id)
        ? 'each `tool_use` must have a single result, found several for'
        : 'unexpected `tool_use_id` found in `tool_result` blocks';
      throw invalidRequest(`messages.${index}.content.${position}: ${problem}: ${block.tool_use_id}`);
    }
  }
  if (unanswered.size > 0) {
    throw invalidRequest(
      `messages.${index - 1}: \`tool_use\` ids were found without \`tool_result\` blocks immediately after: ` +
        [...unanswered].join(', '),
    );
  }
}
