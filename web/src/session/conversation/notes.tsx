import type { ReactNode } from 'react';
import { Link } from 'wouter';
import { exportUrl } from '../../api/queries';
import type { EventOf, ProjectEvent } from '../../api/types';
import { useActorName } from '../../audit/actor-name';
import { useHasSite, useMe } from '../../people/me';
import { useProjectScope } from '../../shell/project-scope';
import { taskPath } from '../../sites/api';
import { useAgentName } from '../../ui/agent';
import { Icon } from '../../ui/icon';
import { Time } from './agent-line';
import { type Saved, savedOn } from './entries';
import { useConversationStrings } from './strings';

export function SavedNote({ type, count }: { type: Saved['type']; count: number }) {
  const label = useConversationStrings().saved[type](count);
  const { pathTo } = useProjectScope();
  // Rules are beside the conversation already.
  if (type === 'artifact.business_rule') {
    return (
      <p className="saved-note">
        <Icon name="check" />
        {label}
      </p>
    );
  }
  return (
    <Link className="saved-note" href={pathTo(savedOn[type])}>
      <Icon name="check" />
      {label}
      <Icon name="chevron-right" />
    </Link>
  );
}

/** A decision, or what came of one. */
export function Milestone({ event }: { event: ProjectEvent }) {
  const text = useConversationStrings();
  const nameOf = useAgentName();
  const { type, payload, actor, createdAt } = event;
  const who = useActorName()(actor);
  const isMine = useMe()?.id === actor.id;
  const line = (children: ReactNode) => (
    <p className="milestone">
      <span>
        {children} <Time at={createdAt} />
      </span>
    </p>
  );
  switch (type) {
    case 'necessity.validated':
      return (
        <div className="notice tone-success small">
          <Icon name="check" />
          <p>{text.validated(who)}</p>
        </div>
      );
    case 'handoff.accepted':
      return line(
        payload.implicito
          ? text.acceptedByClick(nameOf(payload.toAgent), isMine ? undefined : who)
          : text.accepted(who, nameOf(payload.toAgent)),
      );
    case 'handoff.declined':
      return line(text.declined(who, nameOf(payload.toAgent)));
    case 'page.queued':
      return line(
        <TaskLink site={payload.siteId} task={payload.handoffId}>
          {text.pageQueued}
        </TaskLink>,
      );
    case 'artifact.page_published':
      return line(
        <TaskLink site={payload.siteId} task={payload.taskId}>
          {text.pagePublished(payload.path)}
        </TaskLink>,
      );
    case 'proposed_action.approved':
      return line(text.approved(who));
    case 'proposed_action.denied':
      return (
        <>
          {line(text.denied(who))}
          <p className="bubble bubble-own as-typed">{payload.reason}</p>
        </>
      );
    case 'proposed_action.executed':
      return <Delivery delivery={payload} />;
    case 'codebase.delivered':
      return line(text.onBranch(payload.branch, payload.pushed));
    case 'change.assigned':
      return line(text.updateAwaitsHandoff(nameOf(payload.agent)));
    case 'change.ended':
      return line(text.changeEnded[payload.outcome]);
    case 'session.closed':
      return line(text.closed);
    default:
      return null;
  }
}

function Delivery({
  delivery: { commit, directory, kept },
}: {
  delivery: EventOf<'proposed_action.executed'>['payload'];
}) {
  const text = useConversationStrings();
  const { project, feature } = useProjectScope();
  return (
    <div className="card row wrap delivery">
      <span className="tile tone-success">
        <Icon name="check" />
      </span>
      <div className="stack gap-0">
        <strong>{text.delivered}</strong>
        <small className="mono">
          {commit.slice(0, 7)} · {directory}
        </small>
        {kept.length > 0 && <small>{text.keptFiles(kept.join(', '))}</small>}
      </div>
      <a className="btn btn-small" href={exportUrl(project.id, feature.id, 'markdown')} download>
        <Icon name="download" />
        {text.download}
      </a>
    </div>
  );
}

function TaskLink({ site, task, children }: { site: string; task: string; children: string }) {
  return useHasSite()(site) ? <Link href={taskPath(site, task)}>{children}</Link> : children;
}
