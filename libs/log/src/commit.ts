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
  events: object[];
  receipt?: Receipt;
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
  receipt?: Receipt;
}

const idAfter = (prefix: string) => (subject: string) =>
  subject.startsWith(prefix) ? subject.slice(prefix.length) : undefined;

export const accessSubject = 'log.access';
export const projectSubject = (projectId: string): string => `log.project.${projectId}`;
export const projectIdOf = idAfter(projectSubject(''));
export const siteSubject = (siteId: string): string => `log.site.${siteId}`;
export const siteIdOf = idAfter(siteSubject(''));

export function entryOf<E>(subject: string, streamSeq: number, text: string): Entry<E> {
  const { v, id, seq, createdAt, events, receipt } = JSON.parse(text) as Omit<Commit, 'v'> & { v: unknown };
  if (v !== 1)
    throw new Error(
      `Commit ${streamSeq} of the log is in a format (${String(v)}) that needs a newer Mutirão.`,
    );
  const siteId = siteIdOf(subject);
  const owner = siteId === undefined ? { projectId: projectIdOf(subject) } : { siteId };
  return {
    subject,
    streamSeq,
    commitId: id,
    firstSeq: seq,
    lastSeq: seq + events.length - 1,
    events: events.map((event, index) => ({ ...event, seq: seq + index, ...owner, createdAt }) as E),
    bytes: text.length,
    receipt,
  };
}
