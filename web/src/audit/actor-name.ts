import type { Schemas } from '../api/types';
import { useMe } from '../people/me';
import { usePersonName } from '../people/names';
import { useShellStrings } from '../shell/strings';
import { useAgentName } from '../ui/agent';

/** Who did something, as the subject of a sentence. `client` is the coding agent that acted with their token. */
export function useActorName(): (actor: Schemas['Actor'], client?: string) => string {
  const { you, onBehalfOf } = useShellStrings();
  const [agentName, personName, me] = [useAgentName(), usePersonName(), useMe()?.id];
  return ({ kind, id }, client) => {
    if (kind !== 'user') return kind === 'agent' ? agentName(id) : 'Mutirão';
    const other = id === me ? undefined : personName(id);
    return client === undefined ? (other ?? you) : onBehalfOf(client, other);
  };
}
