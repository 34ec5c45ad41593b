import { useDeferredValue } from 'react';
import type { ProjectEvent, SessionAgent } from '../../api/types';
import { unrecordedText } from '../../events/live-text';
import { useProjectLog } from '../../shell/project-scope';
import { Markdown } from '../../ui/markdown';
import { useSessionScope } from '../session-scope';
import { AgentLine } from './agent-line';
import { speakerOf } from './entries';

/** What an agent in mid-turn has said that is not yet recorded. */
export function LiveReply({
  agent: { id, turnId = '' },
  after,
}: {
  agent: SessionAgent;
  after?: ProjectEvent;
}) {
  const { session } = useSessionScope();
  const said = useProjectLog((log) => unrecordedText(log.liveTurns[turnId]));
  // Parsing a long reply again for each delta must not hold up typing.
  const shown = useDeferredValue(said);
  const continues = session.workingAgents.length === 1 && after !== undefined && speakerOf(after) === id;
  return (
    <AgentLine agent={id} continues={continues}>
      {said && shown ? <Markdown>{shown}</Markdown> : <span className="working-dot" />}
    </AgentLine>
  );
}
