import { Link } from 'wouter';
import type { Team } from '../api/types';
import { lookUp } from '../i18n/strings';
import { sessionPath, useProjectScope } from '../shell/project-scope';
import { AgentAvatar, useAgentName } from '../ui/agent';
import { Icon } from '../ui/icon';
import { useCommonStrings } from '../ui/strings';
import { useTeamStrings } from './strings';

/** The agents in flow order, each with what it hands on and to whom. */
export function Flow({ team }: { team: Team }) {
  const text = useTeamStrings();
  const { agents: roles } = useCommonStrings();
  const { project } = useProjectScope();
  const agentName = useAgentName();
  return (
    <section className="stack gap-3">
      <div className="stack gap-1">
        <h2>{text.flow}</h2>
        <small>{text.flowHint}</small>
      </div>
      <div className="card card-flush">
        <ol className="list">
          {team.agents.map(({ id, job }) => (
            <li key={id} className="flow-row">
              <AgentAvatar agent={id} working={project.workingAgents.includes(id)} />
              <div className="flow-agent">
                <div className="row wrap gap-2">
                  <h3 className="item-title">{agentName(id)}</h3>
                  <Standing agent={id} />
                </div>
                <p className="muted small">{lookUp(roles, id)?.job ?? job}</p>
              </div>
              <Handovers offers={team.offers.filter(({ fromAgent }) => fromAgent === id)} />
            </li>
          ))}
        </ol>
      </div>
    </section>
  );
}

function Standing({ agent }: { agent: string }) {
  const text = useTeamStrings();
  const { statuses } = useCommonStrings();
  const { project } = useProjectScope();
  const waiting = new Map(
    project.waiting.filter((entry) => entry.agent === agent).map(({ kind, sessionId }) => [kind, sessionId]),
  );
  if (project.workingAgents.includes(agent))
    return <span className="badge tone-accent">{statuses.working}</span>;
  if (waiting.size > 0) {
    return [...waiting].map(([kind, sessionId]) => (
      <Link
        key={kind}
        className={`badge ${kind === 'failure' ? 'tone-danger' : 'tone-warning'}`}
        href={sessionPath(project.id, sessionId)}
      >
        {text.waiting[kind]}
      </Link>
    ));
  }
  // It takes briefs from a site's queue, and joins no session.
  if (agent === 'web-designer')
    return (
      <Link className="badge" href="/sites">
        {text.onSites}
      </Link>
    );
  const isActive = project.activeAgents.includes(agent);
  return (
    <span className={`badge ${isActive ? 'tone-success' : ''}`}>
      {isActive ? text.active : text.inactive}
    </span>
  );
}

/** An agent that hands nothing to another ends the flow, with the plan that a person approves. */
function Handovers({ offers }: { offers: Team['offers'] }) {
  const text = useTeamStrings();
  const agentName = useAgentName();
  const artifact = offers[0]?.artifact ?? 'plan';
  return (
    <div className="handovers small">
      <span className="muted">{lookUp(text.artifacts, artifact) ?? artifact}</span>
      <span className="muted" role="img" aria-label={text.goesTo}>
        <Icon name="arrow-right" />
      </span>
      <ul>
        {offers.map(({ toAgent, implicit }) => (
          <li key={toAgent}>
            <AgentAvatar agent={toAgent} small />
            <span>
              {agentName(toAgent)} {implicit && <span className="muted">{text.byYourClick}</span>}
            </span>
          </li>
        ))}
        {offers.length === 0 && (
          <li>
            <span className="avatar agent-avatar tone-neutral" data-small="">
              <Icon name="user" />
            </span>
            {text.yourApproval}
          </li>
        )}
      </ul>
    </div>
  );
}
