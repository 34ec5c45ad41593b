import { api } from '../../api/client';
import { useCommand } from '../../api/use-command';
import { useMayWrite } from '../../people/me';
import { AgentAvatar, useAgentName } from '../../ui/agent';
import { Icon } from '../../ui/icon';
import { Refusal } from '../../ui/states';
import { useSessionScope } from '../session-scope';
import { useConversationStrings } from './strings';

/** Who is working, each with a Stop. It stays put, where a button under growing text would be hard to hit. */
export function AtWork() {
  const text = useConversationStrings();
  const nameOf = useAgentName();
  const { session, path } = useSessionScope();
  const mayStop = useMayWrite();
  const stop = useCommand((headers, agent: string) =>
    api.POST('/api/projects/{project}/sessions/{session}/agents/{agent}/cancel', {
      headers,
      params: { path: { ...path, agent } },
    }),
  );
  if (session.workingAgents.length === 0) return null;
  return (
    <>
      <Refusal error={stop.error} />
      <div className="row wrap at-work">
        {session.workingAgents.map((agent) => (
          <div key={agent} className="row gap-2">
            <AgentAvatar agent={agent} small working />
            <small>{text.working(nameOf(agent))}</small>
            {mayStop && (
              <button
                className="btn btn-small"
                aria-label={text.stopAgent(nameOf(agent))}
                disabled={stop.isPending}
                onClick={() => stop.mutate(agent)}
              >
                <Icon name="stop" />
                {text.stop}
              </button>
            )}
          </div>
        ))}
      </div>
    </>
  );
}
