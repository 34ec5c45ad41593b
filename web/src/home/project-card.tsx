import { Link } from 'wouter';
import type { ProjectSummary } from '../api/types';
import { useFormat } from '../i18n/format';
import { useMayWrite } from '../people/me';
import { sessionPath } from '../shell/project-scope';
import { Spend } from '../shell/spend';
import { AgentAvatar, useAgentName } from '../ui/agent';
import { ScriptedBadge, StageBadge } from '../ui/badges';
import { Icon } from '../ui/icon';
import { useHomeStrings } from './strings';

export function ProjectCard({ project }: { project: ProjectSummary }) {
  const nameOf = useAgentName();
  const format = useFormat();
  const [waiting] = project.waiting;
  return (
    <Link
      className="card stack project-card"
      href={waiting ? sessionPath(project.id, waiting.sessionId) : `/projects/${project.id}`}
    >
      <div className="stack gap-2 grow">
        <h2 className="project-name">{project.name}</h2>
        <div className="row wrap gap-1">
          <StageBadge stage={project.stage} />
          {project.scripted && <ScriptedBadge />}
          <small className="grow amount">{format.dateTime(project.updatedAt)}</small>
        </div>
      </div>
      <WhatWaits project={project} />
      <div className="spread">
        <div className="row gap-1">
          {project.activeAgents.map((agent) => (
            <AgentAvatar
              key={agent}
              agent={agent}
              small
              label={nameOf(agent)}
              working={project.workingAgents.includes(agent)}
            />
          ))}
        </div>
        <Spend project={project} />
      </div>
    </Link>
  );
}

function WhatWaits({ project: { waiting, workingAgents } }: { project: ProjectSummary }) {
  const text = useHomeStrings();
  const nameOf = useAgentName();
  const { list } = useFormat();
  const [first, ...others] = useMayWrite() ? waiting : [];
  if (!first) {
    return (
      <small>
        {workingAgents.length > 0 ? text.working(list(workingAgents.map(nameOf))) : text.nothingWaits}
      </small>
    );
  }
  const isFailure = first.kind === 'failure';
  return (
    <p className={`small toned tone-${isFailure ? 'danger' : 'accent'}`}>
      <Icon name={isFailure ? 'alert' : 'bell'} />{' '}
      <strong>{text.waits[first.kind](nameOf(first.agent))}</strong>{' '}
      {others.length > 0 && <span className="muted">{text.andMore(others.length)}</span>}
    </p>
  );
}
