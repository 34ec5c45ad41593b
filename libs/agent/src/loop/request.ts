import { createHash } from 'node:crypto';
import type {
  MessageCreateParamsNonStreaming,
  TextBlockParam,
  Tool as ToolParam,
} from '@anthropic-ai/sdk/resources/messages';
import type { Payload } from '#domain';
import type { ModelChoice } from '#settings';
import type { DeclaredTool } from './calls.js';
import type { Opening, Stage } from './stage.js';
import { appended, emptyTranscript, type Transcript, type TranscriptMessage } from './transcript.js';

/** People often pause for longer than the five minutes that the cheaper entries last. */
const cache_control = { type: 'ephemeral', ttl: '1h' } as const;
const bytesPerToken = 3;
/** An opening has three and a half parts that can grow, and must leave room for a first step. */
const shareOfEachPart = 0.27;

/** What stays the same within a transcript. */
export interface Setup extends ModelChoice {
  system: TextBlockParam[];
  tools: ToolParam[];
  digest: string;
  /** Characters for each part of an opening. */
  room: number;
}

export function setupOf(agent: { identity: string; tools: DeclaredTool[] }, choice: ModelChoice): Setup {
  const { identity } = agent;
  const tools = agent.tools.map(({ name, description, schema }) => ({
    name,
    description,
    input_schema: schema as ToolParam.InputSchema,
  }));
  const fixed = [choice.model, identity, tools];
  const digest = createHash('sha256').update(JSON.stringify(fixed)).digest('base64url').slice(0, 16);
  const room =
    (choice.contextTokens - choice.maxOutputTokens - estimateTokens(fixed)) * bytesPerToken * shareOfEachPart;
  return { ...choice, system: [{ type: 'text', text: identity, cache_control }], tools, digest, room };
}

export const estimateTokens = (content: unknown): number =>
  Math.ceil(Buffer.byteLength(JSON.stringify(content)) / bytesPerToken);

export interface Request {
  params: Omit<MessageCreateParamsNonStreaming, 'messages'> & { messages: TranscriptMessage[] };
  /** Recorded only with the response, so a call that fails leaves the transcript as it was. */
  opening: Opening;
  /** The transcript that this call continues: an empty one, after a compaction. */
  transcript: Transcript;
  /** Every item version that this call shows. */
  seen: Record<string, number>;
  compaction?: Payload<'context.compacted'>['reason'];
}

/**
 * The next model call of a turn. `overflows` counts the times that the API found this step too long;
 * each one starts a new transcript with half the room.
 */
export function nextRequest<S, E>(
  setup: Setup,
  stage: Stage<S, E>,
  state: S,
  turnId: string,
  overflows: number,
): Request {
  const inputTokens = setup.contextTokens - setup.maxOutputTokens;
  const room = setup.room / 2 ** Math.max(overflows - 1, 0);
  const open = (from: Transcript): Opening =>
    from.turnId === turnId ? { blocks: [], seen: {} } : stage.opening(state, from, room);

  let transcript = stage.transcriptIn(state);
  let opening = open(transcript);
  const isFull = overflows > 0 || transcript.tokens + estimateTokens(opening.blocks) > inputTokens;
  const compaction = reasonToCompact(transcript, setup, isFull);
  if (compaction) {
    transcript = emptyTranscript;
    opening = open(transcript);
  }

  const params = {
    model: setup.model,
    max_tokens: setup.maxOutputTokens,
    tools: setup.tools,
    system: setup.system,
    messages: withBreakpoints(appended(transcript.messages, userMessage(opening.blocks))),
  };
  return { params, opening, transcript, compaction, seen: { ...transcript.seen, ...opening.seen } };
}

export const userMessage = (content: TranscriptMessage['content']): TranscriptMessage[] =>
  content.length > 0 ? [{ role: 'user', content }] : [];

function reasonToCompact(transcript: Transcript, setup: Setup, isFull: boolean): Request['compaction'] {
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
