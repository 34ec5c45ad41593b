import type { Session } from '../../api/types';
import { entryAgent } from '../session-scope';
import { useDraft } from '../use-draft';

export type Recipient = ReturnType<typeof useRecipient>;

/** Who the composer writes to. The readiness click chooses the product owner before it has joined. */
export function useRecipient({ id, activeAgents, workingAgents, acceptingHandoffIds }: Session) {
  const [chosen, choose] = useDraft(`${id}.recipient`, entryAgent);
  const isActive = activeAgents.includes(chosen);
  const isJoining = !isActive && (workingAgents.includes(entryAgent) || acceptingHandoffIds.length > 0);
  return { agent: isActive || isJoining ? chosen : entryAgent, isJoining, choose };
}
