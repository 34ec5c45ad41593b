import { Link } from 'wouter';
import { api } from '../../api/client';
import type { EventOf } from '../../api/types';
import { useCommand } from '../../api/use-command';
import { lookUp } from '../../i18n/strings';
import { useMayWrite } from '../../people/me';
import { useProjectScope } from '../../shell/project-scope';
import { useAgentName } from '../../ui/agent';
import { Icon } from '../../ui/icon';
import { Refusal } from '../../ui/states';
import { useSessionScope } from '../session-scope';
import type { Interruption } from './entries';
import { useFailureStrings } from './failure-strings';
import { useConversationStrings } from './strings';

/** A failure, or a turn that was stopped. One that is past is drawn quietly. */
export function InterruptionNotice({ event, canRetry = false }: { event: Interruption; canRetry?: boolean }) {
  const text = useConversationStrings();
  const nameOf = useAgentName();
  const mayWrite = useMayWrite();
  const { type, payload } = event;
  const isAlarming = type === 'agent.error' && (canRetry || !payload.turnId);
  return (
    <div
      className={`notice small interruption ${isAlarming ? 'tone-danger' : ''}`}
      role={canRetry ? 'alert' : undefined}
    >
      <Icon name={type === 'agent.error' ? 'alert' : 'stop'} />
      <div className="stack gap-2 grow align-start">
        {type === 'agent.error' ? (
          <Failure failure={payload} />
        ) : (
          <p>{text.stopped(nameOf(payload.agent))}</p>
        )}
        {canRetry && mayWrite && payload.agent && (
          <Retry agent={payload.agent} reason={type === 'agent.error' ? payload.reason : undefined} />
        )}
      </div>
    </div>
  );
}

function Failure({
  failure: { agent, origin, reason, message },
}: {
  failure: EventOf<'agent.error'>['payload'];
}) {
  const text = useFailureStrings();
  const nameOf = useAgentName();
  const explanation = lookUp(text.reasons, reason);
  return (
    <>
      <p className="row wrap gap-2">
        <strong>{agent ? text.agentFailed(nameOf(agent)) : text.failed}</strong>
        <span className="badge">{text.origins[origin]}</span>
      </p>
      <p>{explanation ?? message}</p>
      {explanation && (
        <details className="muted">
          <summary>{text.details}</summary>
          <p lang="en">
            <code>{reason}</code> {message}
          </p>
        </details>
      )}
    </>
  );
}

function Retry({ agent, reason }: { agent: string; reason?: string }) {
  const text = useConversationStrings();
  const { changeBudget, openSettings } = useFailureStrings();
  const { pathTo } = useProjectScope();
  const { path } = useSessionScope();
  const retry = useCommand((headers) =>
    api.POST('/api/projects/{project}/sessions/{session}/agents/{agent}/retry', {
      headers,
      params: { path: { ...path, agent } },
    }),
  );
  return (
    <>
      <div className="row wrap">
        <button className="btn btn-small" disabled={retry.isPending} onClick={() => retry.mutate()}>
          <Icon name="refresh" />
          {text.retry}
        </button>
        {reason === 'budget_exceeded' && <Link href={pathTo('team')}>{changeBudget}</Link>}
        {(reason === 'no_model' || reason === 'invalid_key') && <Link href="/settings">{openSettings}</Link>}
      </div>
      <Refusal error={retry.error} />
    </>
  );
}
