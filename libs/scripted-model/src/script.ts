import type { MessageCreateParams, StopReason } from '@anthropic-ai/sdk/resources/messages';
import { blocksOf, textOf } from './content.js';

/** Decides what the model answers. One that throws gives a 500 that carries its message. */
export type Script = (request: ScriptRequest) => Reply | Promise<Reply>;

export interface ScriptRequest {
  body: MessageCreateParams;
  toolNames: string[];
  /** The text blocks of the last user message, joined by newlines. */
  lastText: string;
  /** The tool results of the last user message. */
  lastResults: { name: string; text: string; isError: boolean }[];
  /** Aborts when the connection goes before the reply is complete. */
  signal: AbortSignal;
}

export interface Reply {
  thinking?: string;
  text?: string;
  calls?: { name: string; input: unknown }[];
  /** `tool_use` when there are calls, else `end_turn`. With `max_tokens` the last call is cut partway. */
  stopReason?: StopReason;
  /** How many pieces the text is streamed in. */
  deltas?: number;
  /** The pause before each piece of text. */
  deltaDelayMs?: number;
  fault?: Fault;
}

export type Fault = StatusFault | StreamFault;

/** Answered with an HTTP error, before any content. */
export type StatusFault = 'overloaded' | 'rate_limited' | 'spend_cap' | 'server_error' | 'invalid_request';

/** Strikes after part of the content has been sent. */
export type StreamFault = 'error_event' | 'reset' | 'stall' | 'early_end';

export function toScriptRequest(body: MessageCreateParams, signal: AbortSignal): ScriptRequest {
  const last = body.messages.findLastIndex(({ role }) => role === 'user');
  const blocks = blocksOf(body.messages[last]?.content);
  const calls = blocksOf(body.messages[last - 1]?.content).filter((block) => block.type === 'tool_use');
  return {
    body,
    signal,
    toolNames: (body.tools ?? []).flatMap((tool) => ('name' in tool ? [tool.name] : [])),
    lastText: textOf(blocks),
    lastResults: blocks
      .filter((block) => block.type === 'tool_result')
      .map((result) => ({
        name: calls.find(({ id }) => id === result.tool_use_id)?.name ?? '',
        text: textOf(blocksOf(result.content)),
        isError: result.is_error ?? false,
      })),
  };
}
