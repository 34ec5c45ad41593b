import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Failure, Usage } from '#domain';
import type { CallOutcome, ModelClient } from '../model/model-client.js';
import type { Cost } from '../model/prices.js';
import { coalesce } from './coalesce.js';
import { failures } from './failures.js';
import { callsToRun, recordReply } from './record-reply.js';
import { nextRequest, type Request, type Setup } from './request.js';
import { failTurn, type Stage } from './stage.js';

const mostInterruptions = 3;
const mostOverflows = 3;
const pauseAfterInterruptionMs = 250;

export interface ModelPorts {
  setup: Setup;
  model: Pick<ModelClient, 'call'> | undefined;
  costOf: (usage: Usage) => Cost;
  signal: AbortSignal;
}

/**
 * Takes a turn from wherever the log left it to its end. Returns early when stopped,
 * or when another worker recorded the step that this one was on.
 */
export async function runTurn<S, E>(initial: S, stage: Stage<S, E>, ports: ModelPorts): Promise<void> {
  const { setup, model, signal } = ports;
  let state = initial;
  let setbacks = { interruptions: 0, overflows: 0 };

  for (let turn = stage.turnIn(state); turn && !signal.aborted; turn = stage.turnIn(state)) {
    const { id: turnId, steps } = turn;
    const fence = { holds: false };
    /** The step's events land only if no one else has moved the turn on; what the call cost lands always. */
    const record = (call: CallOutcome | undefined, step: (latest: S) => E[]) =>
      stage.commit((latest) => {
        fence.holds = stage.turnIn(latest)?.steps === steps;
        return [...(call ? charge(stage, turnId, call, ports) : []), ...(fence.holds ? step(latest) : [])];
      });

    const limit = steps >= stage.cap ? failures.iterationCap(stage.cap) : stage.overBudget(state);
    if (limit || !model) {
      await record(undefined, () => failTurn(stage, turnId, limit ?? failures.noModel));
      return;
    }

    const request = nextRequest(setup, stage, state, turnId, setbacks.overflows);
    const outcome = await callModel(model, request, stage, signal);
    if (outcome.kind === 'reply') {
      setbacks = { interruptions: 0, overflows: 0 };
      const calls = callsToRun(outcome);
      const settle = calls.length > 0 ? await stage.runCalls(calls, state, request.seen) : undefined;
      const step = { setup, stage, turn, request, reply: outcome };
      state = await record(outcome, (latest) => recordReply(step, settle?.(latest)));
    } else {
      const failure = countSetback(outcome, setbacks);
      state = await record(outcome, () => (failure ? failTurn(stage, turnId, failure) : []));
      if (outcome.kind === 'failed' && !failure)
        await sleep(pauseAfterInterruptionMs * setbacks.interruptions);
    }
    if (!fence.holds) return;
  }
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

async function callModel<S, E>(
  model: Pick<ModelClient, 'call'>,
  { params }: Request,
  stage: Stage<S, E>,
  signal: AbortSignal,
) {
  const callId = randomUUID();
  const deltas = coalesce((text, offset) => stage.onText?.({ callId, offset, text }));
  const messages = (await stage.resolve?.(params.messages)) ?? params.messages;
  const outcome = await model.call({ ...params, messages }, signal, deltas.add);
  deltas.flush();
  return outcome;
}

function charge<S, E>(
  stage: Stage<S, E>,
  turnId: string,
  { kind, usage }: CallOutcome,
  ports: ModelPorts,
): E[] {
  if (!usage) return [];
  const cost = ports.costOf(usage);
  // The worked example shows what its calls would have cost.
  const estimated = cost.estimated || stage.scripted || kind === 'aborted' || kind === 'failed';
  return [
    stage.event('model.called', {
      agent: stage.agent,
      turnId,
      model: ports.setup.model,
      usage,
      ...cost,
      estimated,
    }),
  ];
}
