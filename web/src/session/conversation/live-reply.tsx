import { useDeferredValue } from 'react';
import { api } from '../../api/client';
import type { ProjectEvent, SessionAgent } from '../../api/types';
import { useCommand } from '../../api/use-command';
import { unrecordedText } from '../../events/live-text';
import { useProjectLog } from '../../shell/project-scope';
import { useAgentName } from '../../ui/agent';
import { Icon } from '../../ui/icon';
import { Markdown } from '../../ui/markdown';
import { Refusal } from '../../ui/states';
import { useSessionScope } from '../session-scope';
import { AgentLine } from './agent-line';
import { speakerOf } from './entries';
import { useConversationStrings } from './strings';

/** An agent in mid-turn: what it has said that is not yet recorded, and the way to stop it. */
export function LiveReply({
  agent: { id: agent, turnId = '' },
  after,
}: {
  agent: SessionAgent;
  after?: ProjectEvent;
}) {
  const text = useConversationStrings();
  const nameOf = useAgentName();
  const { session, path } = useSessionScope();
  const said = useProjectLog((log) => unrecordedText(log.liveTurns[turnId]));
  // Parsing a long reply again for each delta must not hold up typing.
  const shown = useDeferredValue(said);
  const stop = useCommand((headers) =>
    api.POST('/api/projects/{project}/sessions/{session}/agents/{agent}/cancel', {
      headers,
      params: { path: { ...path, agent } },
    }),
  );
  const continues = session.workingAgents.length === 1 && after !== undefined && speakerOf(after) === agent;

  return (
    <AgentLine agent={agent} continues={continues}>
      {said && shown && <Markdown>{shown}</Markdown>}
      <div className="row gap-2">
        <span className="working-dot" />
        <small>{text.working}</small>
        <button
          className="btn btn-ghost btn-small"
          aria-label={text.stopAgent(nameOf(agent))}
          disabled={stop.isPending}
          onClick={() => stop.mutate()}
        >
          <Icon name="stop" />
          {text.stop}
        </button>
      </div>
      <Refusal error={stop.error} />
    </AgentLine>
  );
}
