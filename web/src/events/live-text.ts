import type { Delta, ProjectEvent } from '../api/types';

interface Call {
  id: string;
  /** The runs of text that were heard. There is more than one after a reconnection. */
  runs: string[];
  heardUpTo: number;
}

/** What is being streamed in one turn. */
export interface LiveTurn {
  call?: Call;
  lastRecorded?: string;
}

export type LiveTurns = Readonly<Record<string, LiveTurn>>;

export function withDelta(turns: LiveTurns, { turnId, callId, offset, text }: Delta['payload']): LiveTurns {
  const turn = turns[turnId];
  // Deltas travel apart from the log, so one can outlive its turn.
  if (!turn) return turns;
  const { runs, heardUpTo } = turn.call?.id === callId ? turn.call : { runs: [''], heardUpTo: 0 };
  if (offset < heardUpTo) return turns;

  const heard = offset > heardUpTo ? [...runs, text] : runs.with(-1, (runs.at(-1) ?? '') + text);
  return {
    ...turns,
    [turnId]: { ...turn, call: { id: callId, runs: heard, heardUpTo: offset + text.length } },
  };
}

export function withEvent(turns: LiveTurns, { type, payload }: ProjectEvent): LiveTurns {
  if (type === 'turn.started') return { ...turns, [payload.turnId]: {} };
  if (type === 'agent.response' && payload.turnId in turns) {
    return { ...turns, [payload.turnId]: { ...turns[payload.turnId], lastRecorded: payload.text } };
  }
  if (type === 'turn.ended') {
    const { [payload.turnId]: ended, ...running } = turns;
    return running;
  }
  return turns;
}

const withoutSpace = (text: string) => text.replace(/\s/g, '');

/**
 * The text to show while a reply is written, with an ellipsis for what this tab did not hear. A recorded reply
 * names no call, and may arrive on either side of the next call's first delta, so they are matched by content.
 */
export function unrecordedText({ call, lastRecorded = '' }: LiveTurn = {}): string {
  if (!call) return '';
  const recorded = withoutSpace(lastRecorded);
  return call.runs.every((run) => recorded.includes(withoutSpace(run))) ? '' : call.runs.join(' … ').trim();
}
