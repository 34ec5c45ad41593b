import { ignoringCaseAndSpacing, noProject, type Payload, type Project, type ProjectEvent } from '#domain';
import type { Fold } from '#log';
import { evolveOnce } from '#service';
import { emptyTranscript, evolveTranscript, rejectsTranscript, type Transcript } from '../loop/transcript.js';
import type { AgentDefinition } from './definition.js';

export interface Line {
  id: string;
  text: string;
}

/** Words that a rule can quote. Those of a document come with its name, and where in them each line starts. */
export interface Said extends Line {
  document?: { name: string; lineStarts: number[] };
}

/** The parts given so far with `more: true`, by tool. They last for a turn and its retries. */
export type Drafts = Record<string, object[]>;

export function withPart(drafts: Drafts, { tool, input }: Payload<'draft.saved'>): Drafts {
  const { [tool]: parts = [], ...others } = drafts;
  return input === null ? others : { ...others, [tool]: [...parts, input as object] };
}

export interface Conversation {
  transcript: Transcript;
  /** The end of the dialogue, which a new transcript starts from. */
  recent: (Line & { from: 'person' | 'you' })[];
  drafts: Drafts;
  /** Of the current turn, so that a new transcript in the middle of it does not start the work again. */
  progress: { read: string[]; saved: string[]; droppedDrafts: string[] };
}

export interface AgentState {
  project: Project;
  /** By session. */
  conversations: Record<string, Conversation>;
  /** What people said in the project, without case or spacing, for checking quotes. */
  said: Said[];
}

const noProgress = { read: [], saved: [], droppedDrafts: [] };
const emptyConversation: Conversation = {
  transcript: emptyTranscript,
  recent: [],
  drafts: {},
  progress: noProgress,
};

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

export const agentFold = (definition: AgentDefinition): Fold<AgentState, ProjectEvent> => ({
  initial: { project: noProject, conversations: {}, said: [] },
  evolve: (state, events) =>
    events.reduce((next, event) => remember(next, event, definition), {
      ...state,
      project: evolveOnce(state.project, events),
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
  if ((agentOf(event) ?? event.actor.id) !== agent) return said === state.said ? state : { ...state, said };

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
function withWords(said: Said[], { id, payload }: ProjectEvent<'chat.message'>): Said[] {
  const words = payload.answers?.map(({ answer }) => answer) ?? [payload.text];
  const documents = (payload.documents ?? []).map(({ name, text }) => {
    const lines = text.split(/\r\n?|\n/).map(ignoringCaseAndSpacing);
    let end = 0;
    return {
      id,
      text: lines.join(''),
      document: { name, lineStarts: lines.map(({ length }) => (end += length) - length) },
    };
  });
  return newest(
    [...said, ...documents, ...words.map((text) => ({ id, text: ignoringCaseAndSpacing(text) }))],
    saidBounds,
  );
}

function evolveConversation(
  conversation: Conversation,
  event: ProjectEvent,
  unread: { id: string }[],
): Conversation {
  const { transcript, recent, drafts, progress } = conversation;
  switch (event.type) {
    case 'chat.message':
    case 'agent.response': {
      const from = event.type === 'chat.message' ? 'person' : 'you';
      const line = { id: event.id, from, text: event.payload.text } as const;
      return { ...conversation, recent: newest([...recent, line], recentBounds) };
    }
    case 'draft.saved':
      return { ...conversation, drafts: withPart(drafts, event.payload) };
    case 'turn.started':
      if (event.payload.cause === 'retry') return conversation;
      return { ...conversation, drafts: {}, progress: { ...noProgress, droppedDrafts: Object.keys(drafts) } };
    case 'transcript.appended': {
      const read = [...new Set([...progress.read, ...Object.keys(event.payload.seen)])];
      return {
        ...conversation,
        transcript: evolveTranscript(transcript, event),
        progress: { ...progress, read },
      };
    }
    default: {
      if ('key' in event.payload)
        return { ...conversation, progress: { ...progress, saved: [...progress.saved, event.payload.key] } };
      const isRejection = event.type === 'agent.error' && rejectsTranscript(event.payload);
      const rest = isRejection ? recent.filter((line) => !unread.some(({ id }) => id === line.id)) : recent;
      return { ...conversation, recent: rest, transcript: evolveTranscript(transcript, event) };
    }
  }
}
