import { useQuery } from '@tanstack/react-query';
import { api, bodyOf } from '../api/client';
import type { Schemas } from '../api/types';
import { useAgentName } from '../ui/agent';
import { useAuditStrings } from './strings';

type Actor = Schemas['Actor'];

export const useMe = () =>
  useQuery({ queryKey: ['me'], queryFn: () => bodyOf(api.GET('/api/me')), staleTime: 'static' });

/** Who did something, as the subject of a sentence. */
export function useActorName(): (actor: Actor) => string {
  const { you } = useAuditStrings();
  const agentName = useAgentName();
  const me = useMe().data?.id;
  return ({ kind, id }) =>
    kind === 'agent' ? agentName(id) : kind === 'system' ? 'Mutirão' : id === me ? you : id;
}
