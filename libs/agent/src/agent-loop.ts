import { setTimeout as sleep } from 'node:timers/promises';
import {
  type AgentDelta,
  agentEvents,
  failTurn,
  type Failure,
  type NewEvent,
  roleOf,
  type Seat,
  spentMicros,
  type Turn,
  type Usage,
} from '#domain';
import { coalesce } from './coalesce.js';
import { failures } from './failures.js';
import { type AgentState, conversationOf } from './memory.js';
import type { CallOutcome, ModelClient } from './model/model-client.js';
import type { Cost } from './model/prices.js';
import { recordReply } from './record-reply.js';
import { nextRequest, type Request, type Setup } from './request.js';

const mostInterruptions = 3;
const mostOverflows = 3;
const pauseAfterInterruptionMs = 250;

/** All that the loop touches, passed in. */
export interface LoopPorts {
  setup: Setup;
  model: Pick<ModelClient, 'call'> | undefined;
  costOf: (usage: Usage) => Cost;
  /** Appends what `decide` makes of the latest state, and returns the state after it. */
  commit: (decide: (state: AgentState) => NewEvent[]) => Promise<AgentState>;
  publish: (delta: AgentDelta) => void;
  newId: () => string;
  signal: AbortSignal;
}

export interface TurnAddress {
  sessionId: string;
  turnId: string;
}

type Running = Seat & { turn: Turn };

export function seatOf({ project }: AgentState, agent: string, sessionId: string): Seat | undefined {
  const session = project.sessions[sessionId];
  const lane = session?.lanes[agent];
  return lane && { project, session, agent, lane };
}

export function runningTurn(
  state: AgentState,
  agent: string,
  { sessionId, turnId }: TurnAddress,
): Running | undefined {
  const seat = seatOf(state, agent, sessionId);
  const turn = seat?.lane.turn;
  return seat && turn?.id === turnId ? { ...seat, turn } : undefined;
}

/**
 * Takes a turn from wherever the log left it to its end. Returns early when stopped,
 * or when another worker recorded the step that this one was on.
 */
export async function runTurn(initial: AgentState, address: TurnAddress, ports: LoopPorts): Promise<void> {
  const { setup, model, newId, signal } = ports;
  const running = (state: AgentState) => runningTurn(state, setup.definition.id, address);
  let state = initial;
  let setbacks = { interruptions: 0, overflows: 0 };

  for (let seat = running(state); seat && !signal.aborted; seat = running(state)) {
    const before = seat;
    const fence = { holds: false };
    /** The step's events land only if no one else has moved the turn on; what the call cost lands always. */
    const record = (usage: Usage | undefined, step: (now: Running, latest: AgentState) => NewEvent[]) =>
      ports.commit((latest) => {
        const now = running(latest);
        fence.holds = now?.turn.steps === before.turn.steps;
        return [
          ...(usage ? [charge(before, usage, ports)] : []),
          ...(now && fence.holds ? step(now, latest) : []),
        ];
      });
    const failWith = (failure: Failure) => (now: Running) => failTurn(now, address.turnId, failure, newId);

    const limit = limitReached(seat);
    if (limit || !model) {
      await record(undefined, failWith(limit ?? failures.noModel));
      return;
    }

    const request = nextRequest(
      setup,
      seat,
      seat.turn,
      conversationOf(state, address.sessionId),
      setbacks.overflows,
    );
    const outcome = await callModel(model, request, seat, ports);
    if (outcome.kind === 'reply') {
      setbacks = { interruptions: 0, overflows: 0 };
      state = await record(outcome.usage, (now, { said }) =>
        recordReply({ setup, seat: now, turn: now.turn, request, reply: outcome, said, newId }),
      );
    } else {
      const failure = countSetback(outcome, setbacks);
      state = await record(outcome.usage, failure ? failWith(failure) : () => []);
      if (outcome.kind === 'failed' && !failure)
        await sleep(pauseAfterInterruptionMs * setbacks.interruptions);
    }
    if (!fence.holds) return;
  }
}

function limitReached({ project, agent, turn }: Running): Failure | undefined {
  const cap = roleOf(agent)?.cap ?? 0;
  if (turn.steps >= cap) return failures.iterationCap(cap);
  const spent = spentMicros(project);
  return spent >= project.budgetMicros ? failures.budget(spent, project.budgetMicros) : undefined;
}

/** The failure that ends the turn, once there have been too many setbacks of one kind. */
function countSetback(
  outcome: Exclude<CallOutcome, { kind: 'reply' }>,
  setbacks: { interruptions: number; overflows: number },
): Failure | undefined {
  switch (outcome.kind) {
    case 'aborted':
      return undefined;
    case 'too_long':
      return ++setbacks.overflows > mostOverflows ? failures.contextLimit : undefined;
    case 'failed':
      return !outcome.midStream || ++setbacks.interruptions >= mostInterruptions
        ? outcome.failure
        : undefined;
  }
}

async function callModel(
  model: Pick<ModelClient, 'call'>,
  request: Request,
  seat: Running,
  ports: LoopPorts,
) {
  const { project, session, agent, turn } = seat;
  const source = {
    projectId: project.id,
    sessionId: session.sessionId,
    agent,
    turnId: turn.id,
    callId: ports.newId(),
  };
  const deltas = coalesce((text, offset) => ports.publish({ ...source, offset, text }));
  const outcome = await model.call(request.params, ports.signal, deltas.add);
  deltas.flush();
  return outcome;
}

function charge(seat: Running, usage: Usage, { setup, costOf, newId }: LoopPorts): NewEvent {
  const { costMicros, estimated } = costOf(usage);
  return agentEvents(seat, newId)('model.called', {
    agent: seat.agent,
    turnId: seat.turn.id,
    model: setup.model,
    usage,
    costMicros,
    // The worked example shows what its calls would have cost.
    estimated: estimated || seat.project.script !== undefined,
  });
}
