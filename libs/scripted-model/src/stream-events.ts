import type { RawContentBlockDelta, RawMessageStreamEvent } from '@anthropic-ai/sdk/resources/messages';
import { cutCall, writtenText, type ReplyBlock, type ReplyMessage } from './message.js';

export function toStreamEvents(message: ReplyMessage, textPieces: number): RawMessageStreamEvent[] {
  const { container, stop_details, stop_reason, stop_sequence, usage } = message;
  const { input_tokens, cache_creation_input_tokens, cache_read_input_tokens, output_tokens } = usage;
  const cut = cutCall(message);
  return [
    {
      type: 'message_start',
      message: {
        ...message,
        content: [],
        stop_reason: null,
        stop_details: null,
        usage: { ...usage, output_tokens: 1 },
      },
    },
    ...message.content.flatMap((block, index): RawMessageStreamEvent[] => [
      { type: 'content_block_start', index, content_block: emptied(block) },
      ...deltasOf(block, textPieces)
        .slice(0, block === cut ? 1 : undefined)
        .map((delta) => ({ type: 'content_block_delta' as const, index, delta })),
      { type: 'content_block_stop', index },
    ]),
    {
      type: 'message_delta',
      delta: { container, stop_details, stop_reason, stop_sequence },
      usage: {
        input_tokens,
        cache_creation_input_tokens,
        cache_read_input_tokens,
        output_tokens,
        output_tokens_details: null,
        server_tool_use: null,
      },
    },
    { type: 'message_stop' },
  ];
}

/** The events up to the middle delta, which is where a fault strikes. */
export function firstHalf(events: RawMessageStreamEvent[]): RawMessageStreamEvent[] {
  const deltaEnds = events.flatMap(({ type }, index) => (type === 'content_block_delta' ? [index + 1] : []));
  return events.slice(0, deltaEnds[Math.ceil(deltaEnds.length / 2) - 1]);
}

function emptied(block: ReplyBlock): ReplyBlock {
  if (block.type === 'tool_use') return { ...block, input: {} };
  return block.type === 'text' ? { ...block, text: '' } : { ...block, thinking: '', signature: '' };
}

function deltasOf(block: ReplyBlock, textPieces: number): RawContentBlockDelta[] {
  switch (block.type) {
    case 'text':
      return split(block.text, textPieces).map((text) => ({ type: 'text_delta', text }));
    case 'tool_use':
      return split(writtenText(block), 2).map((json) => ({ type: 'input_json_delta', partial_json: json }));
    case 'thinking':
      return [
        { type: 'thinking_delta', thinking: block.thinking },
        { type: 'signature_delta', signature: block.signature },
      ];
  }
}

/** Splits between code points, so that no piece holds half a surrogate pair. */
function split(text: string, wanted: number): string[] {
  if (wanted <= 1) return [text];
  const characters = Array.from(text);
  const count = Math.min(Math.floor(wanted), characters.length);
  const edge = (piece: number) => Math.floor((piece * characters.length) / count);
  return Array.from({ length: count }, (_, piece) => characters.slice(edge(piece), edge(piece + 1)).join(''));
}
