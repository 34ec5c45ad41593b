import type { ContentBlockParam } from '@anthropic-ai/sdk/resources/messages';
import { evolve, ignoringCaseAndSpacing, noProject, type Project, type ProjectEvent } from '#domain';
import type { Fold } from '#log';
import type { AgentDefinition } from './definition.js';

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

export interface Line {
  id: string;
  text: string;
}

export interface Conversation {
  transcript: Transcript;
  /** The end of the dialogue, which a new transcript starts from. */
  recent: (Line & { from: 'person' | 'you' })[];
  drafts: Record<string, unknown>;
}

export interface AgentState {
  project: Project;
  /** By session. */
  conversations: Record<string, Conversation>;
  /** What people said in the project, without case or spacing, for checking quotes. */
  said: Line[];
}

export const emptyTranscript: Transcript = { messages: [], seen: {}, tokens: 0 };
const emptyConversation: Conversation = { transcript: emptyTranscript, recent: [], drafts: {} };

const recentBounds = { lines: 40, characters: 120_000 };
/** A quote from before this reads as assumed, which a person can still confirm. */
const saidBounds = { lines: 2_000, characters: 2_000_000 };

export const conversationOf = (state: AgentState, sessionId: string): Conversation =>
  state.conversations[sessionId] ?? emptyConversation;

/** The newest lines that fit. */
export function newest<T extends { text: string }>(
  all: T[],
  bounds: { lines: number; characters: number },
): T[] {
  let characters = 0;
  const lastLeftOut = all.findLastIndex((line) => (characters += line.text.length) > bounds.characters);
  return all.slice(Math.max(lastLeftOut + 1, all.length - bounds.lines));
}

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

export const agentFold = (definition: AgentDefinition): Fold<AgentState, ProjectEvent> => ({
  initial: { project: noProject, conversations: {}, said: [] },
  evolve: (state, events) =>
    events.reduce((next, event) => remember(next, event, definition), {
      ...state,
      project: evolve(state.project, events),
    }),
});

function remember(
  state: AgentState,
  event: ProjectEvent,
  { id: agent, quotesPeople }: AgentDefinition,
): AgentState {
  const { sessionId } = event;
  if (sessionId === null) return state;
  if (event.type === 'session.closed') {
    const { [sessionId]: closed, ...conversations } = state.conversations;
    return { ...state, conversations };
  }

  const said = quotesPeople && event.type === 'chat.message' ? withWords(state.said, event) : state.said;
  if (agentOf(event) !== agent) return said === state.said ? state : { ...state, said };

  const refused = state.project.sessions[sessionId]?.lanes[agent]?.lastTurn?.prompts ?? [];
  const conversation = evolveConversation(conversationOf(state, sessionId), event, refused);
  return { ...state, said, conversations: { ...state.conversations, [sessionId]: conversation } };
}

/** The agent that an event is addressed to, or is about. */
export function agentOf({ payload }: ProjectEvent): string | undefined {
  const { agent, toAgent } = payload as { agent?: string; toAgent?: string };
  return agent ?? toAgent;
}

/** In the answers to a form, only the answers are the person's words. */
function withWords(said: Line[], { id, payload }: ProjectEvent<'chat.message'>): Line[] {
  const words = payload.answers?.map(({ answer }) => answer) ?? [payload.text];
  return newest([...said, ...words.map((text) => ({ id, text: ignoringCaseAndSpacing(text) }))], saidBounds);
}

function evolveConversation(
  conversation: Conversation,
  event: ProjectEvent,
  unread: { id: string }[],
): Conversation {
  const { transcript, recent, drafts } = conversation;
  switch (event.type) {
    case 'chat.message':
    case 'agent.response': {
      const from = event.type === 'chat.message' ? 'person' : 'you';
      const line = { id: event.id, from, text: event.payload.text } as const;
      return { ...conversation, recent: newest([...recent, line], recentBounds) };
    }
    case 'context.compacted':
      return { ...conversation, transcript: emptyTranscript };
    case 'transcript.appended': {
      const { messages, seen, tokens, setup = transcript.setup, turnId } = event.payload;
      const all = appended(transcript.messages, messages as TranscriptMessage[]);
      return {
        ...conversation,
        transcript: { messages: all, seen: { ...transcript.seen, ...seen }, tokens, setup, turnId },
      };
    }
    case 'draft.saved':
      return { ...conversation, drafts: { ...drafts, [event.payload.tool]: event.payload.input } };
    case 'agent.error': {
      const { reason } = event.payload;
      if (reason !== 'refusal' && reason !== 'invalid_request') return conversation;
      const rest = recent.filter((line) => !unread.some(({ id }) => id === line.id));
      return { drafts, recent: rest, transcript: { ...transcript, rejected: true } };
    }
    default:
      return conversation;
  }
}
