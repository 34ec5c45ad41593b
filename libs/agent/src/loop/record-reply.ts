import type { ContentBlockParam, ToolUseBlockParam } from '@anthropic-ai/sdk/resources/messages';
import { type Failure, limits, type TurnProgress } from '#domain';
import type { Reply } from '../model/model-client.js';
import { failures } from './failures.js';
import { estimateTokens, type Request, type Setup, userMessage } from './request.js';
import { type CallsOutcome, failTurn, type Stage } from './stage.js';
import { note, type TranscriptMessage } from './transcript.js';

const largestReplyBytes = limits.commitBytes * 0.25;
const splitIt =
  'Send the work in smaller parts, over several responses, with `more: true` on a tool that takes it.';

interface Step<S, E> {
  setup: Setup;
  stage: Stage<S, E>;
  turn: TurnProgress;
  request: Request;
  reply: Reply;
}

/** What follows from a response, before it is put into events. */
interface Reaction {
  /** What the transcript keeps of the response. */
  kept: ContentBlockParam[];
  /** What the model is told in return. */
  answer?: ContentBlockParam[];
  reminded?: true;
  end?: 'done' | Failure;
}

const isWhole = ({ stopReason }: Reply) => ['end_turn', 'tool_use', 'stop_sequence'].includes(stopReason);
const isTooLarge = ({ content }: Reply) => Buffer.byteLength(JSON.stringify(content)) > largestReplyBytes;

/** A call that was cut can still parse as valid input, so none runs unless the whole response arrived. */
export const callsToRun = (reply: Reply): ToolUseBlockParam[] =>
  isWhole(reply) && !isTooLarge(reply) ? reply.content.filter((block) => block.type === 'tool_use') : [];

/** The one commit that a response makes: its text, what its tools wrote, the transcript, and perhaps the turn's end. */
export function recordReply<S, E>(step: Step<S, E>, calls?: CallsOutcome<E>): E[] {
  const { setup, stage, turn, request, reply } = step;
  if (reply.stopReason === 'refusal') return failTurn(stage, turn.id, failures.refusal);

  const reaction: Reaction = calls
    ? {
        kept: reply.content,
        answer: calls.results,
        end: calls.failure ?? (calls.endsTurn ? 'done' : undefined),
      }
    : reactTo(step);
  const { kept, answer = [], reminded, end } = reaction;
  const ofTurn = { agent: stage.agent, turnId: turn.id };
  const text = textOf(kept);
  const messages: TranscriptMessage[] = [
    ...userMessage(request.opening.blocks),
    ...(kept.length > 0 ? [{ role: 'assistant' as const, content: kept }] : []),
    ...userMessage(answer),
  ];
  const { inputTokens, cacheReadTokens, cacheWriteTokens, outputTokens } = reply.usage;
  const keptTokens = kept === reply.content ? outputTokens : estimateTokens(kept);

  return [
    ...(request.compaction
      ? [stage.event('context.compacted', { ...ofTurn, reason: request.compaction })]
      : []),
    ...(text
      ? [stage.event('agent.response', { ...ofTurn, text, ...(stage.scripted && { scripted: true }) })]
      : []),
    ...(calls?.events ?? []),
    stage.event('transcript.appended', {
      ...ofTurn,
      messages,
      seen: { ...request.opening.seen, ...calls?.seen },
      setup: request.transcript.setup === undefined ? setup.digest : undefined,
      tokens: inputTokens + cacheReadTokens + cacheWriteTokens + keptTokens + estimateTokens(answer),
      reminded,
    }),
    ...(end === 'done' ? [stage.event('turn.ended', { ...ofTurn, outcome: 'done' })] : []),
    ...(typeof end === 'object' ? failTurn(stage, turn.id, end) : []),
  ];
}

function reactTo<S, E>(step: Step<S, E>): Reaction {
  const { reply } = step;
  if (isTooLarge(reply))
    return { kept: [], answer: [note('too_large', `That response was too large to save. ${splitIt}`)] };
  if (isWhole(reply)) return afterProse(step);

  const hadCalls = reply.content.some((block) => block.type === 'tool_use');
  const advice = hadCalls
    ? `None of its tool calls ran. ${splitIt}`
    : 'Go on from where it stopped, briefly.';
  return {
    kept: reply.content.filter((block) => block.type === 'text'),
    answer: [note('cut_short', `Your response was cut short. ${advice}`)],
  };
}

function afterProse<S, E>({ stage, turn, request, reply }: Step<S, E>): Reaction {
  const isEmpty = textOf(reply.content) === '';
  const kept = isEmpty ? [] : reply.content;
  const remindOnce = (reminder: string, failure: Failure): Reaction =>
    turn.reminded ? { kept, end: failure } : { kept, answer: [note('reminder', reminder)], reminded: true };

  if (turn.owesArtifact && !turn.delivered)
    return remindOnce(turn.reminder ?? stage.reminder, failures.noArtifact);
  // After a tool's result, silence is an ordinary way for a model to say that it has finished.
  const lastInput = request.params.messages.at(-1)?.content.at(-1);
  if (isEmpty && (lastInput?.type !== 'tool_result' || lastInput.is_error)) {
    return remindOnce('Your reply was empty. Answer the person.', failures.emptyReply);
  }
  return { kept, end: 'done' };
}

const textOf = (content: ContentBlockParam[]): string =>
  content.flatMap((block) => (block.type === 'text' ? block.text : [])).join('\n\n');
