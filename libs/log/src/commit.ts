import type { Outcome, RequestKey } from '#domain';

/** What a command with an `Idempotency-Key` was told, so that a repeat is told the same. */
export interface Receipt extends RequestKey {
  outcome: Outcome;
}

/** One message of the stream: events that land together or not at all. What they share is stored once. */
export interface Commit {
  v: 1;
  id: string;
  /** Of its first event. */
  seq: number;
  createdAt: string;
  /** Empty only where a command with an `Idempotency-Key` changed nothing, and leaves just its receipt. */
  events: object[];
  /** How many commits without events come straight before it. With `seq`, it shows that none was skipped. */
  afterEmpty?: number;
  receipt?: Receipt;
  /** Of the request that led to it. */
  correlationId?: string;
}

/** A place in the stream. The commit's id tells this log from another that has the same length. */
export interface Position {
  streamSeq: number;
  commitId: string;
}

export const start: Position = { streamSeq: 0, commitId: '' };

/** A commit as readers get it. */
export interface Entry<E = unknown> extends Position {
  subject: string;
  firstSeq: number;
  lastSeq: number;
  events: E[];
  bytes: number;
  afterEmpty?: number;
  receipt?: Receipt;
  correlationId?: string;
  /** Why the message is no commit that this version can read. It then has no events, and no `seq`. */
  defect?: string;
}

/** Nothing can be known of a subject past such a commit. Other subjects are not affected. */
export class UnreadableCommit extends Error {
  constructor({ subject, streamSeq }: Entry, why: string, cause?: unknown) {
    super(
      `Commit ${streamSeq} of the log (${subject}) ${why}. Nothing else is affected, and nothing is lost. ` +
        'Run the newest Mutirão; if that does not help, please report it.',
      { cause },
    );
  }
}

const idAfter = (prefix: string) => (subject: string) =>
  subject.startsWith(prefix) ? subject.slice(prefix.length) : undefined;

export const accessSubject = 'log.access';
export const projectSubject = (projectId: string): string => `log.project.${projectId}`;
export const projectIdOf = idAfter(projectSubject(''));
export const siteSubject = (siteId: string): string => `log.site.${siteId}`;
export const siteIdOf = idAfter(siteSubject(''));

/** It never throws, since every reader of the whole log would stop at that message. */
export function entryOf<E>(subject: string, streamSeq: number, text: string): Entry<E> {
  const commit = parse(text);
  const bytes = text.length;
  if (typeof commit === 'string') {
    const commitId = `unreadable-${streamSeq}`;
    return { subject, streamSeq, commitId, firstSeq: 0, lastSeq: 0, events: [], bytes, defect: commit };
  }
  const { id, seq, createdAt, events, afterEmpty, receipt, correlationId } = commit;
  const siteId = siteIdOf(subject);
  const owner = siteId === undefined ? { projectId: projectIdOf(subject) } : { siteId };
  return {
    subject,
    streamSeq,
    commitId: id,
    firstSeq: seq,
    lastSeq: seq + events.length - 1,
    events: events.map(
      (event, index) => Object.assign(event, { seq: seq + index }, owner, { createdAt }) as E,
    ),
    bytes,
    afterEmpty,
    receipt,
    correlationId,
  };
}

/** The commit, or what is wrong with it. The parser's own message is left out, since it quotes the text. */
function parse(text: string): Commit | string {
  let commit: Partial<Record<keyof Commit, unknown>> | null;
  try {
    commit = JSON.parse(text) as typeof commit;
  } catch {
    return 'is not JSON';
  }
  const { v, id, seq, events } = commit ?? {};
  if (typeof v === 'number' && v > 1) return `is in a format (${v}) that needs a newer Mutirão`;
  const isCommit = v === 1 && typeof id === 'string' && Number.isInteger(seq) && Array.isArray(events);
  return isCommit && events.every((event) => typeof event === 'object' && event !== null)
    ? (commit as Commit)
    : 'is not a commit';
}
