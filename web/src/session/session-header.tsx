import type { ReactNode } from 'react';
import { useLocation } from 'wouter';
import { useFormat } from '../i18n/format';
import { useMayWrite } from '../people/me';
import { sessionPath, useProjectScope } from '../shell/project-scope';
import { AgentAvatar, useAgentName } from '../ui/agent';
import { useCommonStrings } from '../ui/strings';
import { SessionMenu } from './session-menu';
import { useSessionScope } from './session-scope';
import { useSessionStrings } from './strings';

export function SessionHeader({ children }: { children: ReactNode }) {
  const text = useSessionStrings();
  const { statuses } = useCommonStrings();
  const nameOf = useAgentName();
  const { project, feature } = useProjectScope();
  const { session } = useSessionScope();
  return (
    <header className="session-header">
      <h1 className="truncate">{project.features.length > 1 ? feature.name : text.conversation}</h1>
      <SessionPicker />
      {children}
      <ul className="session-team" aria-label={text.team}>
        {session.agents.map(({ id, status }) => (
          <li key={id} data-status={status}>
            <AgentAvatar
              agent={id}
              small
              working={status === 'working'}
              label={`${nameOf(id)}: ${statuses[status]}`}
            />
          </li>
        ))}
      </ul>
      {useMayWrite() && !project.scripted && <SessionMenu />}
    </header>
  );
}

function SessionPicker() {
  const text = useSessionStrings();
  const { date } = useFormat();
  const [, navigate] = useLocation();
  const { project, feature } = useProjectScope();
  const { session } = useSessionScope();
  const sessions = project.sessions.filter(({ featureId }) => featureId === feature.id);
  if (sessions.length < 2) return null;
  return (
    <select
      className="compact quiet"
      aria-label={text.session}
      value={session.id}
      onChange={({ target }) => navigate(sessionPath(project.id, target.value))}
    >
      {sessions.map(({ id, createdAt, closed }, index) => (
        <option key={id} value={id}>
          {text.sessionName(index + 1, date(createdAt), closed)}
        </option>
      ))}
    </select>
  );
}
