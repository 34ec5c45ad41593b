import { api, bodyOf } from '../api/client';
import { noticeSignOut } from '../api/query-client';
import type { Delta, ProjectEvent } from '../api/types';

const pageSize = 1_000;
const reconnectMs = 1_000;
/** The model's own transcript: most of the log's bytes, and nothing that a page shows. */
const omit = 'transcript.appended';

export interface Follower {
  cursor(): number;
  onEvents(events: ProjectEvent[]): void;
  onDelta(delta: Delta): void;
  onCaughtUp(): void;
  onLost(error: unknown): void;
}

/**
 * Delivers a project's events once each and in order, until the returned function is called. A hidden tab lets
 * go of its stream and catches up when shown, since a browser has only six connections to a host for all tabs.
 */
export function followProject(project: string, follower: Follower): () => void {
  let connection = new AbortController();

  async function connect(): Promise<void> {
    connection.abort();
    const { signal } = (connection = new AbortController());
    while (!signal.aborted) {
      try {
        await catchUp(project, follower, signal);
        if (document.hidden) return;
        await listen(project, follower, signal);
      } catch (error) {
        if (signal.reason !== undefined) return;
        noticeSignOut(error);
        follower.onLost(error);
      }
      await new Promise((resolve) => setTimeout(resolve, reconnectMs));
    }
  }

  const reconnect = () => void connect();
  reconnect();
  document.addEventListener('visibilitychange', reconnect);
  // A stream can die silently with the network under it.
  window.addEventListener('online', reconnect);
  return () => {
    document.removeEventListener('visibilitychange', reconnect);
    window.removeEventListener('online', reconnect);
    connection.abort();
  };
}

async function catchUp(project: string, follower: Follower, signal: AbortSignal): Promise<void> {
  for (let isMore = true; isMore;) {
    const query = { after: follower.cursor(), limit: pageSize, omit };
    const { events } = await bodyOf(
      api.GET('/api/projects/{project}/events', { params: { path: { project }, query }, signal }),
    );
    signal.throwIfAborted();
    // The client's reply type drops a field that is always null.
    follower.onEvents(events as ProjectEvent[]);
    isMore = events.length === pageSize;
  }
  follower.onCaughtUp();
}

/** Settles when the stream ends. EventSource's own retry is not used: it gives up for good at a proxy's 502. */
function listen(project: string, follower: Follower, signal: AbortSignal): Promise<void> {
  const source = new EventSource(`/api/projects/${project}/stream?after=${follower.cursor()}&omit=${omit}`);
  source.addEventListener('message', ({ data }: MessageEvent<string>) =>
    follower.onEvents([JSON.parse(data) as ProjectEvent]),
  );
  source.addEventListener('agent.delta', ({ data }: MessageEvent<string>) =>
    follower.onDelta(JSON.parse(data) as Delta),
  );
  return new Promise((resolve) => {
    const end = () => {
      source.close();
      signal.removeEventListener('abort', end);
      resolve();
    };
    source.addEventListener('error', end);
    signal.addEventListener('abort', end);
  });
}
