import type { ReactNode } from 'react';
import { useFormat } from '../../i18n/format';
import { useProjectScope } from '../../shell/project-scope';
import { AgentAvatar, useAgentName } from '../../ui/agent';
import { ScriptedBadge } from '../../ui/badges';

interface Props {
  agent: string;
  /** Absent while the agent is still writing. */
  at?: string;
  continues: boolean;
  children: ReactNode;
}

export function AgentLine({ agent, at, continues, children }: Props) {
  return (
    <article className="agent-line" data-continues={continues} aria-busy={!at}>
      {!continues && <Heading agent={agent} at={at} />}
      {children}
    </article>
  );
}

function Heading({ agent, at }: Pick<Props, 'agent' | 'at'>) {
  const nameOf = useAgentName();
  const { project } = useProjectScope();
  return (
    <header className="row gap-2">
      <AgentAvatar agent={agent} small />
      <strong className="small">{nameOf(agent)}</strong>
      {project.scripted && <ScriptedBadge />}
      {at && <Time at={at} />}
    </header>
  );
}

export function Time({ at }: { at: string }) {
  const format = useFormat();
  return (
    <time dateTime={at} title={format.dateTime(at)}>
      {format.time(at)}
    </time>
  );
}
