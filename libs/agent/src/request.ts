import { createHash } from 'node:crypto';
import type {
  MessageCreateParamsNonStreaming,
  Tool as ToolParam,
} from '@anthropic-ai/sdk/resources/messages';
import type { Payload, Seat, Turn } from '#domain';
import type { ModelChoice } from '#settings';
import type { AgentDefinition } from './definition.js';
import { appended, type Conversation, emptyTranscript, type TranscriptMessage } from './memory.js';
import { type Opening, openingOf } from './opening.js';

/** People often pause for longer than the five minutes that the cheaper entries last. */
const cache_control = { type: 'ephemeral', ttl: '1h' } as const;
const bytesPerToken = 3;

/** What stays the same within a transcript. */
export interface Setup extends ModelChoice {
  definition: AgentDefinition;
  tools: ToolParam[];
  digest: string;
  tokens: number;
}

export function setupOf(definition: AgentDefinition, choice: ModelChoice): Setup {
  const tools = definition.tools.map(({ name, description, schema }) => ({
    name,
    description,
    input_schema: schema as ToolParam.InputSchema,
  }));
  const fixed = [choice.model, definition.identity, tools];
  const digest = createHash('sha256').update(JSON.stringify(fixed)).digest('base64url').slice(0, 16);
  return { ...choice, definition, tools, digest, tokens: estimateTokens(fixed) };
}

export const estimateTokens = (content: unknown): number =>
  Math.ceil(Buffer.byteLength(JSON.stringify(content)) / bytesPerToken);

export interface Request {
  params: MessageCreateParamsNonStreaming;
  /** Recorded only with the response, so a call that fails leaves the transcript as it was. */
  opening: Opening;
  /** The conversation that this call continues: with an empty transcript, after a compaction. */
  conversation: Conversation;
  compaction?: Payload<'context.compacted'>['reason'];
}

/**
 * The next model call of a turn. `overflows` counts the times that the API found this step too long;
 * each one starts a new transcript with half the room.
 */
export function nextRequest(
  setup: Setup,
  seat: Seat,
  turn: Turn,
  current: Conversation,
  overflows: number,
): Request {
  const inputTokens = setup.contextTokens - setup.maxOutputTokens;
  const room = ((inputTokens - setup.tokens) * bytesPerToken) / 3.2 / 2 ** Math.max(overflows - 1, 0);
  const open = (conversation: Conversation): Opening =>
    conversation.transcript.turnId === turn.id
      ? { blocks: [], seen: {} }
      : openingOf({ definition: setup.definition, seat, turn, conversation, room });

  let conversation = current;
  let opening = open(conversation);
  const isFull = overflows > 0 || current.transcript.tokens + estimateTokens(opening.blocks) > inputTokens;
  const compaction = reasonToCompact(current, setup, isFull);
  if (compaction) {
    conversation = { ...current, transcript: emptyTranscript };
    opening = open(conversation);
  }

  const messages = appended(conversation.transcript.messages, userMessage(opening.blocks));
  const params = {
    model: setup.model,
    max_tokens: setup.maxOutputTokens,
    tools: setup.tools,
    system: [{ type: 'text' as const, text: setup.definition.identity, cache_control }],
    messages: withBreakpoints(messages),
  };
  return { params, opening, conversation, compaction };
}

export const userMessage = (content: TranscriptMessage['content']): TranscriptMessage[] =>
  content.length > 0 ? [{ role: 'user', content }] : [];

function reasonToCompact({ transcript }: Conversation, setup: Setup, isFull: boolean): Request['compaction'] {
  if (transcript.messages.length === 0) return undefined;
  if (transcript.rejected) return 'rejected';
  if (transcript.setup !== setup.digest) return 'setup_changed';
  return isFull ? 'size' : undefined;
}

/**
 * Marks the end of this call's input and of the previous one's. The API looks only 20 blocks
 * back from a mark, which one response with many tool calls would exceed.
 */
function withBreakpoints(messages: TranscriptMessage[]): TranscriptMessage[] {
  const marked = [messages.length - 3, messages.length - 1];
  return messages.map((message, index) => {
    const last = marked.includes(index) ? message.content.at(-1) : undefined;
    if (last?.type !== 'text' && last?.type !== 'tool_result') return message;
    return { ...message, content: message.content.with(-1, { ...last, cache_control }) };
  });
}
