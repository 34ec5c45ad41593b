import { changeAt } from '../change/steps.js';
import { workOf } from '../change/work.js';
import { type Context, type Decision, eventsAt, refuse } from '../decision.js';
import type { ItemType } from '../events/artifacts.js';
import type { NewEvent, Payload } from '../events/catalogue.js';
import type { Document } from '../events/conversation.js';
import { entryAgent, roleOf } from '../flow.js';
import { featureOf, liveItems } from '../items/queries.js';
import { answersInquiry } from '../state/apply-conversation.js';
import { find, type Lane, type Project, type Prompt, type Session } from '../state/project.js';
import { isPortuguese } from '../text.js';

/** One agent's place in one session, with the state around it. */
export interface Seat {
  project: Project;
  session: Session;
  agent: string;
  lane: Lane;
}

/** The one rule by which an agent works only after a person accepted its handoff. */
export function asActiveAgent(
  project: Project,
  session: Session,
  agent: string,
  decide: (seat: Seat) => Decision,
): Decision {
  const lane = find(session.lanes, agent);
  return lane
    ? decide({ project, session, agent, lane })
    : refuse('agent_not_active', `${agent} is not active in this session. Accept a handoff to it first.`);
}

export const isBusy = (lane: Lane): boolean => lane.turn !== undefined || lane.queue.length > 0;

export const turnInProgress = refuse(
  'turn_in_progress',
  'The agent is in the middle of a turn. Wait for it to end, or stop it.',
);

export const agentEvents = ({ session, agent }: Pick<Seat, 'session' | 'agent'>, newId: () => string) =>
  eventsAt({ actor: { kind: 'agent', id: agent }, newId }, session);

type Start = Partial<Pick<Payload<'turn.started'>, 'cause' | 'owesArtifact' | 'readinessEventId'>> & {
  /** Characters of messages that the agent can read at once. */
  room?: number;
};

/** The entry agent begins with a conversation, and one that delivers nothing only talks. */
const beginsWithArtifact = (agent: string) => agent !== entryAgent && roleOf(agent)?.delivers.length !== 0;

/** Starts a turn on as many of the prompts as fit. Where an input is missing, code answers and ends it. */
export function startTurn(seat: Seat, prompts: Prompt[], newId: () => string, start: Start = {}): NewEvent[] {
  const { agent, lane, project } = seat;
  const event = agentEvents(seat, newId);
  const taken = asManyAsFit(prompts, start.room ?? Infinity);
  const cause =
    start.cause ?? taken.find(({ kind }) => kind === 'update')?.kind ?? taken[0]?.kind ?? 'message';
  const isInquiry = cause === 'inquiry' || (cause === 'retry' && answersInquiry(lane.lastTurn));
  const update = isInquiry ? undefined : updateOf(seat);
  const awaiting = update || cause === 'update' ? [] : missingInputs(seat);
  const isFirstWork = beginsWithArtifact(agent) && !lane.hasWorked && cause !== 'update' && !isInquiry;
  const turnId = newId();

  const started = event('turn.started', {
    agent,
    turnId,
    cause,
    promptIds: taken.map((prompt) => prompt.id),
    owesArtifact:
      awaiting.length === 0 && (isFirstWork || start.owesArtifact === true || update !== undefined),
    readinessEventId: start.readinessEventId,
    update,
  });
  // Someone brought the items up to date while the update waited, so there is nothing to ask of a model.
  if (cause === 'update' && !update && taken.length === 1)
    return [started, event('turn.ended', { agent, turnId, outcome: 'done' })];
  if (awaiting.length === 0) return [started];

  const code = eventsAt({ actor: { kind: 'system', id: agent }, newId }, seat.session);
  return [
    started,
    code('agent.response', { agent, turnId, text: sayAwaited(awaiting, project.language), awaiting }),
    event('turn.ended', { agent, turnId, outcome: 'done' }),
  ];
}

export function cancelTurn({ session, agent, lane }: Seat, context: Context): Decision {
  if (!lane.turn) return { events: [] };
  const event = eventsAt(context, session);
  return { events: [event('turn.ended', { agent, turnId: lane.turn.id, outcome: 'cancelled' })] };
}

/** A retry takes over what the failed or stopped turn still owed, and its readiness click. */
export function retryTurn(seat: Seat, context: Context): Decision {
  const { lastTurn } = seat.lane;
  if (isBusy(seat.lane)) return turnInProgress;
  if (!lastTurn || lastTurn.outcome === 'done') {
    return refuse(
      'nothing_to_retry',
      'The last turn did not fail and was not stopped. Send a message instead.',
    );
  }
  return {
    events: startTurn(seat, [], context.newId, {
      cause: 'retry',
      owesArtifact: lastTurn.owesArtifact && !lastTurn.delivered,
      readinessEventId: lastTurn.readinessEventId,
    }),
  };
}

export function missingInputs({ project, session, agent }: Omit<Seat, 'lane'>): ItemType[] {
  const feature = featureOf(project, session);
  return (roleOf(agent)?.requires ?? []).filter((type) => liveItems(project, feature, type).length === 0);
}

/** While a change waits on an agent, its update goes on in any turn: a retry, an answer, a word after Stop. */
function updateOf({ project, session, agent }: Seat) {
  const change = changeAt(project, session, agent);
  if (!change) return undefined;
  const keys = workOf(project, featureOf(project, session), agent);
  return keys.length > 0 ? { changeId: change.id, keys } : undefined;
}

/** An inquiry has a turn to itself. */
function asManyAsFit(prompts: Prompt[], room: number): Prompt[] {
  let characters = 0;
  const firstLeftOut = prompts.findIndex((prompt) => {
    characters += prompt.kind === 'message' ? charactersOf(prompt) : 0;
    return characters > room || prompt.kind === 'inquiry';
  });
  return firstLeftOut === -1 ? prompts : prompts.slice(0, Math.max(firstLeftOut, 1));
}

/** An emoji is one character, as it is to the person who counts them. */
export const charactersOf = ({ text, documents = [] }: { text: string; documents?: Document[] }): number =>
  [text, ...documents.map((document) => document.text)].join('').replace(/[\ud800-\udbff]/g, '').length;

const inputNames: Partial<Record<ItemType, { en: string; pt: string }>> = {
  brief: { en: "Criativo's brief", pt: 'o brief do Criativo' },
  story: { en: "the product owner's backlog", pt: 'o backlog do PO' },
  map: { en: "the architect's module map", pt: 'o mapa de módulos do arquiteto' },
};

function sayAwaited(awaiting: ItemType[], language: string): string {
  const tongue = isPortuguese(language) ? 'pt' : 'en';
  // The first is what the next handoff brings.
  const [name = ''] = awaiting.map((type) => inputNames[type]?.[tongue] ?? type);
  return tongue === 'pt'
    ? `Aguardando ${name}. O trabalho começa quando você aceitar essa entrega.`
    : `Waiting for ${name}. Work starts when you accept that handoff.`;
}
