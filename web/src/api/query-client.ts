import { MutationCache, QueryCache, QueryClient } from '@tanstack/react-query';
import { create } from 'zustand';
import { ApiError, hasCode } from './client';

export const useIsSignedOut = create(() => false);

export function noticeSignOut(error: unknown): void {
  if (hasCode(error, 'unauthenticated')) useIsSignedOut.setState(true);
}

// The server is often on this very machine, so the browser's idea of being offline says nothing about it.
const patience = {
  networkMode: 'always',
  retry: (failures: number, error: Error) => failures < 2 && error instanceof ApiError && error.isPassing,
  retryDelay: 500,
} as const;

export const queryClient = new QueryClient({
  queryCache: new QueryCache({ onError: noticeSignOut }),
  mutationCache: new MutationCache({ onError: noticeSignOut }),
  defaultOptions: { queries: patience, mutations: patience },
});

/** Every query whose key starts with this is fetched again when the project's stream brings an event. */
export const projectKey = (projectId: string, ...rest: unknown[]) => ['project', projectId, ...rest];

export async function refreshProject(projectId: string): Promise<void> {
  const queries = { queryKey: projectKey(projectId) };
  // A first fetch still under way may predate the event, and invalidating alone would let it stand.
  await queryClient.cancelQueries(queries);
  await queryClient.invalidateQueries(queries);
}
