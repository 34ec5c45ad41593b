import { createStore } from 'zustand';
import { refreshProject } from '../api/query-client';
import type { ProjectEvent } from '../api/types';
import { followProject } from './follow-project';
import { type LiveTurns, withDelta, withEvent } from './live-text';

/** Long enough to gather one commit, or a few deltas, into one render. */
const gatherMs = 30;

export interface ProjectLog {
  /** Oldest first, without `transcript.appended`. */
  events: readonly ProjectEvent[];
  liveTurns: LiveTurns;
  /** The history has been read to its end at least once. */
  isLoaded: boolean;
  /** Why the server cannot be followed just now. The store keeps trying. */
  error?: unknown;
}

export type EventStore = ReturnType<typeof createEventStore>;

export function createEventStore(projectId: string) {
  let log: ProjectLog = { events: [], liveTurns: {}, isLoaded: false };
  const store = createStore(() => log);
  const refreshViews = oneAtATime(() => refreshProject(projectId));
  let timer: number | undefined;

  function publish() {
    const shown = store.getState();
    timer = undefined;
    store.setState(log, true);
    if (log.isLoaded && (log.events !== shown.events || log.error !== shown.error)) refreshViews();
  }

  function change(part: Partial<ProjectLog>) {
    log = { ...log, ...part };
    timer ??= window.setTimeout(publish, gatherMs);
  }

  const follow = () =>
    followProject(projectId, {
      cursor: () => log.events.at(-1)?.seq ?? 0,
      onEvents(events) {
        if (events.length === 0) return;
        change({ events: log.events.concat(events), liveTurns: events.reduce(withEvent, log.liveTurns) });
      },
      onDelta: ({ payload }) => change({ liveTurns: withDelta(log.liveTurns, payload) }),
      onCaughtUp() {
        if (!log.isLoaded) refreshViews();
        change({ isLoaded: true, error: undefined });
      },
      onLost: (error) => change({ error: log.error ?? error }),
    });

  return { store, follow };
}

/** Calls that come while the work runs are answered by one further run. */
function oneAtATime(work: () => Promise<void>): () => void {
  let last = Promise.resolve();
  let isQueued = false;
  return () => {
    if (isQueued) return;
    isQueued = true;
    last = last.then(() => {
      isQueued = false;
      return work();
    });
  };
}
