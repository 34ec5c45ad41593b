import { useQuery } from '@tanstack/react-query';
import { useCallback } from 'react';
import { api, bodyOf } from '../api/client';
import { queryClient } from '../api/query-client';

const namesQuery = {
  queryKey: ['names'],
  queryFn: async () =>
    new Map((await bodyOf(api.GET('/api/names'))).people.map(({ id, name }) => [id, name])),
  staleTime: 60_000,
};

/** Each unknown id is asked about once: it is that of someone who joined since the names were fetched. */
const askedAbout = new Set<string>();

/** Gives the name of an actor of kind `user`, also of one who has been revoked. */
export function usePersonName(): (id: string) => string {
  const names = useQuery(namesQuery).data;
  return useCallback(
    (id) => {
      if (names && !names.has(id) && !askedAbout.has(id)) {
        askedAbout.add(id);
        queueMicrotask(() => void queryClient.invalidateQueries({ queryKey: namesQuery.queryKey }));
      }
      return names?.get(id) ?? '…';
    },
    [names],
  );
}
