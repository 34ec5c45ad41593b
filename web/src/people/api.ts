import { useQuery } from '@tanstack/react-query';
import { api, bodyOf } from '../api/client';
import type { Schemas } from '../api/types';

export type Person = Schemas['Person'];
export type Terms = Pick<Person, 'name' | 'role' | 'grants'>;

/** Access has no stream, and an owner waits to see a colleague join. */
const pollMs = 5_000;

export const usePeople = () =>
  useQuery({ queryKey: ['people'], queryFn: () => bodyOf(api.GET('/api/people')), refetchInterval: pollMs });

export const useTokens = () =>
  useQuery({
    queryKey: ['bearer-tokens'],
    queryFn: async () => (await bodyOf(api.GET('/api/tokens'))).tokens,
    refetchInterval: pollMs,
  });

export const byId = (id: string) => ({ params: { path: { id } } });
