import { useQuery } from '@tanstack/react-query';
import { api, bodyOf } from '../api/client';
import type { Schemas } from '../api/types';

export type Me = Schemas['Me'];

/** `App` polls it, so the many components that ask need not fetch it again. */
export const meQuery = {
  queryKey: ['me'],
  queryFn: () => bodyOf(api.GET('/api/me')),
  staleTime: Infinity,
};

export const useMe = (): Me | undefined => useQuery(meQuery).data;

/** False until it is known, so that no control shows and is then taken away. */
export const useMay = (ability: keyof Me['may']): boolean => useMe()?.may[ability] ?? false;

/** Whether the person may change the project or site that they are looking at. A viewer may not. */
export const useMayWrite = (): boolean => useMay('write');

/** A project names its sites also to people who cannot open them. */
export function useHasSite(): (siteId: string) => boolean {
  const grants = useMe()?.grants;
  return (siteId) => grants !== undefined && (grants.everything || grants.sites.includes(siteId));
}
