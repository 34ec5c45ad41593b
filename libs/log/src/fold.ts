import type { Entry, Position, Receipt } from './commit.js';

const receiptsKept = 1_000;
const originsKept = 500;

export interface Fold<S, E> {
  initial: S;
  evolve(state: S, events: E[]): S;
  /** The ids by which work that this event causes may come to be known. */
  causesIn?(event: E): string[];
}

/** Which request led to the work that goes by these ids. */
export interface Origin {
  correlationId: string;
  causes: string[];
}

/** A subject's state as of one commit. Any such value is right, however old: the log brings it up to date. */
export interface Folded<S> extends Position {
  state: S;
  /** Of the last event. */
  seq: number;
  /** Commits without events since then. */
  empty?: number;
  receipts: Receipt[];
  origins?: Origin[];
  /** Roughly what it takes in memory. */
  bytes: number;
}

export function foldIn<S, E>(fold: Fold<S, E>, folded: Folded<S>, entry: Entry<E>): Folded<S> {
  const { events, receipt, correlationId } = entry;
  const { state, receipts, origins = [], empty = 0 } = folded;
  const causes = correlationId ? events.flatMap((event) => fold.causesIn?.(event) ?? []) : [];
  return {
    state: events.length > 0 ? fold.evolve(state, events) : state,
    seq: entry.lastSeq,
    empty: events.length > 0 ? undefined : empty + 1,
    streamSeq: entry.streamSeq,
    commitId: entry.commitId,
    receipts: receipt ? [...receipts.slice(1 - receiptsKept), receipt] : receipts,
    origins:
      correlationId && causes.length > 0
        ? [...origins.slice(1 - originsKept), { correlationId, causes }]
        : origins,
    bytes: folded.bytes + entry.bytes,
  };
}
