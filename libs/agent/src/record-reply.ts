import type { ContentBlockParam } from '@anthropic-ai/sdk/resources/messages';
import { agentEvents, failTurn, type Failure, limits, type NewEvent, type Seat, type Turn } from '#domain';
import { failures } from './failures.js';
import type { Line, TranscriptMessage } from './memory.js';
import type { Reply } from './model/model-client.js';
import { note } from './opening.js';
import { estimateTokens, type Request, type Setup, userMessage } from './request.js';
import { runTools } from './tools/run-tools.js';

const largestReplyBytes = limits.commitBytes * 0.25;

export interface Step {
  setup: Setup;
  seat: Seat;
  turn: Turn;
  request: Request;
  reply: Reply;
  said: Line[];
  newId: () => string;
}

/** What follows from a response, before it is put into events. */
interface Reaction {
  /** What the transcript keeps of the response. */
  kept: ContentBlockParam[];
  /** What the model is told in return. */
  answer?: ContentBlockParam[];
  events?: NewEvent[];
  seen?: Record<string, number>;
  reminded?: true;
  end?: 'done' | Failure;
}

/** The one commit that a response makes: its text, what its tools wrote, the transcript, and perhaps the turn's end. */
export function recordReply(step: Step): NewEvent[] {
  const { setup, seat, turn, request, reply, newId } = step;
  if (reply.stopReason === 'refusal') return failTurn(seat, turn.id, failures.refusal, newId);

  const { kept, answer = [], events = [], seen, reminded, end } = reactTo(step);
  const event = agentEvents(seat, newId);
  const ofTurn = { agent: seat.agent, turnId: turn.id };
  const text = textOf(kept);
  const messages: TranscriptMessage[] = [
    ...userMessage(request.opening.blocks),
    ...(kept.length > 0 ? [{ role: 'assistant' as const, content: kept }] : []),
    ...userMessage(answer),
  ];
  const { inputTokens, cacheReadTokens, cacheWriteTokens, outputTokens } = reply.usage;
  const keptTokens = kept === reply.content ? outputTokens : estimateTokens(kept);

  return [
    ...(request.compaction ? [event('context.compacted', { ...ofTurn, reason: request.compaction })] : []),
    ...(text
      ? [event('agent.response', { ...ofTurn, text, ...(seat.project.script && { scripted: true }) })]
      : []),
    ...events,
    event('transcript.appended', {
      ...ofTurn,
      messages,
      seen: { ...request.opening.seen, ...seen },
      setup: request.conversation.transcript.setup === undefined ? setup.digest : undefined,
      tokens: inputTokens + cacheReadTokens + cacheWriteTokens + keptTokens + estimateTokens(answer),
      reminded,
    }),
    ...(end === 'done' ? [event('turn.ended', { ...ofTurn, outcome: 'done' })] : []),
    ...(typeof end === 'object' ? failTurn(seat, turn.id, end, newId) : []),
  ];
}

function reactTo(step: Step): Reaction {
  const { content, stopReason } = step.reply;
  if (Buffer.byteLength(JSON.stringify(content)) > largestReplyBytes) {
    return { kept: [], answer: [note('too_large', `That response was too large to save. ${splitIt}`)] };
  }
  if (stopReason !== 'end_turn' && stopReason !== 'tool_use' && stopReason !== 'stop_sequence') {
    return afterCutReply(content);
  }
  return content.some((block) => block.type === 'tool_use') ? afterCalls(step) : afterProse(step);
}

const splitIt =
  'Send the work in smaller parts, over several responses, with `more: true` on a tool that ends the turn.';

/** A call that was cut can still parse as valid input, so none of the response's calls is run or kept. */
function afterCutReply(content: ContentBlockParam[]): Reaction {
  const hadCalls = content.some((block) => block.type === 'tool_use');
  const advice = hadCalls
    ? `None of its tool calls ran. ${splitIt}`
    : 'Go on from where it stopped, briefly.';
  return {
    kept: content.filter((block) => block.type === 'text'),
    answer: [note('cut_short', `Your response was cut short. ${advice}`)],
  };
}

function afterCalls({ setup: { definition }, seat, turn, request, reply, said, newId }: Step): Reaction {
  const { transcript, drafts } = request.conversation;
  const { results, events, seen, endsTurn } = runTools(
    reply.content.filter((block) => block.type === 'tool_use'),
    { definition, seat, turn, drafts, said, newId, seen: { ...transcript.seen, ...request.opening.seen } },
  );
  return { kept: reply.content, answer: results, events, seen, end: endsTurn ? 'done' : undefined };
}

function afterProse({ setup, turn, request, reply }: Step): Reaction {
  const isEmpty = textOf(reply.content) === '';
  const kept = isEmpty ? [] : reply.content;
  const remindOnce = (reminder: string, failure: Failure): Reaction =>
    turn.reminded ? { kept, end: failure } : { kept, answer: [note('reminder', reminder)], reminded: true };

  if (turn.owesArtifact && !turn.delivered) return remindOnce(setup.definition.reminder, failures.noArtifact);
  // After a tool's result, silence is an ordinary way for a model to say that it has finished.
  const lastInput =
    request.opening.blocks.at(-1) ?? request.conversation.transcript.messages.at(-1)?.content.at(-1);
  if (isEmpty && (lastInput?.type !== 'tool_result' || lastInput.is_error)) {
    return remindOnce('Your reply was empty. Answer the person.', failures.emptyReply);
  }
  return { kept, end: 'done' };
}

const textOf = (content: ContentBlockParam[]): string =>
  content.flatMap((block) => (block.type === 'text' ? block.text : [])).join('\n\n');
