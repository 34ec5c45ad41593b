import type {
  ContentBlockParam,
  ToolResultBlockParam,
  ToolUseBlockParam,
} from '@anthropic-ai/sdk/resources/messages';
import type { Failure, LoopEventType, Payload, TurnProgress } from '#domain';
import type { Transcript, TranscriptMessage } from './transcript.js';

/** What a turn adds to the transcript before its first call. */
export interface Opening {
  blocks: ContentBlockParam[];
  /** The item versions that it shows. */
  seen: Record<string, number>;
}

export interface CallsOutcome<E> {
  results: ToolResultBlockParam[];
  events: E[];
  /** Item versions that the model wrote, or is shown by the results. */
  seen: Record<string, number>;
  endsTurn: boolean;
  /** The calls could not be run, and no other response would help. */
  failure?: Failure;
}

/** Applied to the latest state when the response is committed, and again if that meets a conflict. */
export type SettleCalls<S, E> = (latest: S) => CallsOutcome<E>;

/** Where one turn is played, such as a session or a site's task: all that the loop does not know itself. */
export interface Stage<S, E> {
  agent: string;
  cap: number;
  /** What code says when a turn that owes an artifact ends without one. */
  reminder: string;
  /** Its replies come from the worked example's script. */
  scripted: boolean;
  /** Undefined once the turn has ended. */
  turnIn(state: S): TurnProgress | undefined;
  transcriptIn(state: S): Transcript;
  overBudget(state: S): Failure | undefined;
  /** `room` is in characters, for each part of the opening that can grow. */
  opening(state: S, transcript: Transcript, room: number): Opening;
  /** `seen` holds the item versions that the model had been shown when it made the calls. */
  runCalls(
    calls: ToolUseBlockParam[],
    state: S,
    seen: Record<string, number>,
  ): SettleCalls<S, E> | Promise<SettleCalls<S, E>>;
  event<T extends LoopEventType>(type: T, payload: Payload<T>): E;
  /** Appends what `decide` makes of the latest state, and returns the state after it. */
  commit(decide: (latest: S) => E[]): Promise<S>;
  /** Puts in what the log holds only by reference, such as images. */
  resolve?(messages: TranscriptMessage[]): Promise<TranscriptMessage[]>;
  onText?(delta: { callId: string; offset: number; text: string }): void;
}

export function failTurn<E>(
  stage: Pick<Stage<never, E>, 'agent' | 'event'>,
  turnId: string,
  failure: Failure,
): E[] {
  const { agent } = stage;
  return [
    stage.event('agent.error', { agent, turnId, ...failure }),
    stage.event('turn.ended', { agent, turnId, outcome: 'failed' }),
  ];
}
