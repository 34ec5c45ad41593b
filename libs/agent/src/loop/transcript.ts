import type { ContentBlockParam, TextBlockParam } from '@anthropic-ai/sdk/resources/messages';
import type { Payload } from '#domain';

export interface TranscriptMessage {
  role: 'user' | 'assistant';
  content: ContentBlockParam[];
}

export interface Transcript {
  messages: TranscriptMessage[];
  /** The version of each item that the model was last shown, or wrote. */
  seen: Record<string, number>;
  tokens: number;
  setup?: string;
  /** The last turn whose opening it holds. */
  turnId?: string;
  /** The API refused it, so adding to it would only be refused again. */
  rejected?: true;
}

export const emptyTranscript: Transcript = { messages: [], seen: {}, tokens: 0 };

export const textBlock = (text: string): TextBlockParam => ({ type: 'text', text: text.toWellFormed() });

/** A note from code, which the model must be able to tell from the person's words. */
export const note = (kind: string, text: string): TextBlockParam =>
  textBlock(`<event kind="${kind}">${text}</event>`);

/** Neighbours of one role become one message, which leaves every earlier block where it was. */
export function appended(messages: TranscriptMessage[], more: TranscriptMessage[]): TranscriptMessage[] {
  const all = [...messages];
  for (const { role, content } of more) {
    const last = all.at(-1);
    if (last?.role === role) all[all.length - 1] = { role, content: [...last.content, ...content] };
    else all.push({ role, content });
  }
  return all;
}

export const rejectsTranscript = ({ reason }: { reason: string }): boolean =>
  reason === 'refusal' || reason === 'invalid_request';

export function evolveTranscript(
  transcript: Transcript,
  { type, payload }: { type: string; payload: unknown },
): Transcript {
  switch (type) {
    case 'context.compacted':
      return emptyTranscript;
    case 'transcript.appended': {
      const { messages, seen, tokens, setup = transcript.setup, turnId } = payload as Payload<typeof type>;
      const all = appended(transcript.messages, messages as TranscriptMessage[]);
      return { messages: all, seen: { ...transcript.seen, ...seen }, tokens, setup, turnId };
    }
    case 'agent.error':
      return rejectsTranscript(payload as Payload<typeof type>)
        ? { ...transcript, rejected: true }
        : transcript;
    default:
      return transcript;
  }
}
