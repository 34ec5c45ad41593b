import { itemTypeOf } from '../events/artifacts.js';
import type { ProjectEvent } from '../events/catalogue.js';
import { entryAgent, roleOf } from '../flow.js';
import type { Form, Lane, Project, Prompt, Session, Turn } from './project.js';
import { applyStep, newTurn } from './turn-progress.js';

/** Bounds the state of a session whose turns keep failing. The log still holds every message. */
const unreadPromptsKept = 20;

export const emptyLane = (): Lane => ({ queue: [], hasWorked: false, messageReadSeq: 0 });

export const answersInquiry = (turn: Turn | undefined): boolean => turn?.prompts.at(-1)?.kind === 'inquiry';

export function applyToConversation(project: Project, session: Session, event: ProjectEvent): void {
  if (event.actor.kind === 'agent') {
    const turn = session.lanes[event.actor.id]?.turn;
    const settles = event.type === 'questions.asked' || roleOf(event.actor.id)?.delivers.includes(event.type);
    if (turn && (settles || (turn.update && event.type in itemTypeOf))) turn.delivered = true;
  }

  const formsOf = (agent: string) =>
    Object.values(session.forms).filter((form) => form.agent === agent && !form.answered);
  switch (event.type) {
    case 'session.closed':
      session.closed = true;
      for (const lane of Object.values(session.lanes)) lane.queue = [];
      break;
    case 'chat.message': {
      const { toAgent, text, formId, documents } = event.payload;
      session.lanes[toAgent]?.queue.push({ id: event.id, kind: 'message', text, documents });
      const form = formId === undefined ? undefined : session.forms[formId];
      if (form) close(form);
      for (const other of formsOf(toAgent)) other.awaited = false;
      project.script?.shift();
      break;
    }
    case 'questions.asked': {
      const { agent, formId, questions } = event.payload;
      formsOf(agent).forEach(close);
      session.forms[formId] = { agent, questions, answered: false, awaited: true };
      break;
    }
    case 'necessity.validated':
      formsOf(entryAgent).forEach(close);
      break;
    case 'turn.started':
    case 'turn.ended':
    case 'transcript.appended':
    case 'agent.error': {
      const lane = event.payload.agent === undefined ? undefined : session.lanes[event.payload.agent];
      if (lane) applyToTurn(lane, event);
      // A change waits for the questions that its update asks, and for no earlier ones.
      if (event.type === 'turn.started' && event.payload.cause === 'update')
        for (const form of formsOf(event.payload.agent)) form.awaited = false;
      break;
    }
    default:
  }
}

/** By its answers, by a newer form, or by the person saying that they are ready. */
const close = (form: Form) => Object.assign(form, { answered: true, awaited: false, questions: [] });

type TurnEvent = ProjectEvent<'turn.started' | 'turn.ended' | 'transcript.appended' | 'agent.error'>;

function applyToTurn(lane: Lane, event: TurnEvent): void {
  if (event.type === 'turn.started') return startTurn(lane, event);
  const { turn } = lane;
  if (!turn || turn.id !== event.payload.turnId) return;

  if (event.type !== 'turn.ended') return applyStep(turn, event);

  // A refused message is kept out of the next transcript, so only a retry can bring it back.
  // The retry of an inquiry is still one: it answers whoever asked, and writes nothing.
  const isInterrupted = event.payload.outcome !== 'done';
  const unread =
    turn.steps === 0 || turn.failure?.reason === 'refusal' || (isInterrupted && answersInquiry(turn));
  const prompts = unread ? turn.prompts.slice(-unreadPromptsKept) : [];
  lane.lastTurn = { ...turn, prompts, outcome: event.payload.outcome };
  delete lane.turn;
  // Their turns would take the place of the one that waits for a retry, so they are left to people.
  if (isInterrupted) lane.queue = lane.queue.filter(({ kind }) => kind !== 'inquiry');
}

function startTurn(lane: Lane, { payload, seq }: ProjectEvent<'turn.started'>): void {
  const isTaken = (prompt: Prompt) => payload.promptIds.includes(prompt.id);
  const taken = lane.queue.filter(isTaken);
  const dropUnread = lane.lastTurn?.failure?.reason === 'refusal' && payload.cause !== 'retry';
  // An inquiry has a turn to itself, since all that is said in that turn goes to whoever asked.
  const isCarriedOver = ({ kind }: Prompt) => payload.cause === 'retry' || kind !== 'inquiry';
  const unread = dropUnread ? [] : (lane.lastTurn?.prompts.filter(isCarriedOver) ?? []);

  lane.queue = lane.queue.filter((prompt) => !isTaken(prompt));
  lane.hasWorked ||= payload.owesArtifact || payload.cause === 'update';
  if (taken.some((prompt) => prompt.kind === 'message')) lane.messageReadSeq = seq;
  lane.turn = {
    ...newTurn(payload.turnId, payload.owesArtifact),
    cause: payload.cause,
    prompts: [...unread, ...taken],
    readinessEventId: payload.readinessEventId,
    update: payload.update,
  };
}
