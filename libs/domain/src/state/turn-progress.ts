import type { Payload } from '../events/catalogue.js';
import type { Failure } from '../events/conversation.js';

/** How far a turn has got, wherever it runs. */
export interface TurnProgress {
  id: string;
  owesArtifact: boolean;
  /** Model responses recorded so far. A worker may record only the step that it started from. */
  steps: number;
  /** It has written what it owed, or asked a question. */
  delivered: boolean;
  reminded: boolean;
  /** What it is reminded of, where that is more particular than its agent's usual reminder. */
  reminder?: string;
  failure?: Failure;
}

export const newTurn = (id: string, owesArtifact: boolean): TurnProgress => ({
  id,
  owesArtifact,
  steps: 0,
  delivered: false,
  reminded: false,
});

type StepEvent = { [T in 'transcript.appended' | 'agent.error']: { type: T; payload: Payload<T> } }[
  'transcript.appended' | 'agent.error'];

export function applyStep(turn: TurnProgress, { type, payload }: StepEvent): void {
  if (type === 'agent.error') {
    turn.failure = { origin: payload.origin, reason: payload.reason, message: payload.message };
  } else {
    turn.steps += 1;
    turn.reminded ||= payload.reminded === true;
  }
}
