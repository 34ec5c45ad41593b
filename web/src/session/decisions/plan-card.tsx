import { useState } from 'react';
import { api } from '../../api/client';
import { useArtifacts } from '../../api/queries';
import type { EventOf, Schemas } from '../../api/types';
import { useCommand } from '../../api/use-command';
import { Warning } from '../../artifacts/shared/pieces';
import { ApplyButton } from '../../change/apply/apply-button';
import { useItemNames } from '../../change/names';
import { useChanges } from '../../change/queries';
import { useMayWrite } from '../../people/me';
import { useEvents } from '../../shell/project-scope';
import { useAgentName } from '../../ui/agent';
import { Dialog, DialogActions } from '../../ui/dialog';
import { submitted } from '../../ui/forms';
import { Problem, Refusal } from '../../ui/states';
import { useSessionScope } from '../session-scope';
import { useDraft } from '../use-draft';
import { ArtifactPreview } from './artifact-preview';
import { DecisionCard, RefuseButton } from './decision-card';
import { findOffered } from './offered-artifact';
import { SinceAccepted } from './since-accepted';
import { useDecisionStrings } from './strings';

export function PlanCard({ action }: { action: Schemas['Action'] }) {
  const text = useDecisionStrings();
  const nameOf = useAgentName();
  const mayWrite = useMayWrite();
  const { session, path } = useSessionScope();
  const plan = findOffered(useEvents(), action.artifactId);
  const changed = useArtifacts(path.project, session.featureId).data?.changedSincePlan ?? [];
  const [isDenying, setDenying] = useState(false);
  const approve = useCommand((headers) =>
    api.POST('/api/projects/{project}/sessions/{session}/actions/{id}/approve', {
      headers,
      params: { path: { ...path, id: action.id } },
    }),
  );
  const isBusy = approve.isPending || action.status === 'approved';
  const hasFailed = action.status === 'failed';

  return (
    <DecisionCard
      agent={action.agent}
      title={mayWrite ? text.planTitle : text.planTitleForViewer}
      isRaisedBy={({ payload }) => 'actionId' in payload && payload.actionId === action.id}
      subtitle={text.from(nameOf(action.agent))}
    >
      {plan && (
        <ArtifactPreview artifact={plan}>
          <SinceAccepted of="actions" id={action.id} version={action.planVersion} />
        </ArtifactPreview>
      )}
      {plan?.type === 'execution.plan_proposed' && <Waves plan={plan.payload} />}
      {action.destination && <Destination {...action.destination} />}
      {changed.length > 0 && <Stale changed={changed} />}
      {hasFailed && (
        <Problem>
          <strong>{text.deliveryFailed}</strong> <span lang="en">{action.reason}</span>
        </Problem>
      )}
      <Refusal error={approve.error} />
      {mayWrite && (
        <footer>
          <small>
            {isBusy ? text.committing : action.destination ? text.destination.hint : text.approveHint}
          </small>
          {!hasFailed && (
            <RefuseButton disabled={isBusy} onClick={() => setDenying(true)}>
              {text.deny}
            </RefuseButton>
          )}
          <button
            className="btn btn-primary btn-small"
            disabled={isBusy || changed.length > 0}
            onClick={() => approve.mutate()}
          >
            {hasFailed ? text.approveAgain : text.approve}
          </button>
        </footer>
      )}
      {isDenying && <Denial actionId={action.id} onClose={() => setDenying(false)} />}
    </DecisionCard>
  );
}

function Destination({ codebase, remote }: NonNullable<Schemas['Action']['destination']>) {
  const text = useDecisionStrings().destination;
  return (
    <dl className="plan-card-destination">
      <dt>{text.codebase}</dt>
      <dd>
        <code>{codebase}</code>
      </dd>
      <dt>{text.remote}</dt>
      <dd>{remote ? <code>{remote}</code> : text.noRemote}</dd>
    </dl>
  );
}

function Stale({ changed }: { changed: string[] }) {
  const text = useDecisionStrings();
  const names = useItemNames();
  const changes = useChanges().data?.changes;
  const isUnderway = changes?.some(({ outcome }) => !outcome);
  return (
    <Warning>
      <p>
        {text.planIsStale(names(changed))} {isUnderway ? text.planOnItsWay : text.planNeedsChange}
      </p>
      {isUnderway === false && (
        <div className="item-actions">
          <ApplyButton />
        </div>
      )}
    </Warning>
  );
}

function Waves({ plan: { waves, tasks } }: { plan: EventOf<'execution.plan_proposed'>['payload'] }) {
  const text = useDecisionStrings();
  const titles = new Map(tasks.map(({ key, title }) => [key, title]));
  return (
    <dl className="plan-card-waves">
      {waves.map((keys, index) => (
        <div key={index}>
          <dt>{text.wave(index + 1)}</dt>
          {keys.map((key) => (
            <dd key={key}>{titles.get(key)}</dd>
          ))}
        </div>
      ))}
    </dl>
  );
}

function Denial({ actionId, onClose }: { actionId: string; onClose: () => void }) {
  const text = useDecisionStrings();
  const { path } = useSessionScope();
  const [reason, setReason] = useDraft(`${actionId}.denial`, '');
  const deny = useCommand(
    (headers, body: Schemas['Denial']) =>
      api.POST('/api/projects/{project}/sessions/{session}/actions/{id}/deny', {
        headers,
        params: { path: { ...path, id: actionId } },
        body,
      }),
    onClose,
  );
  return (
    <Dialog title={text.deny} onClose={onClose}>
      <form className="stack" onSubmit={submitted(() => deny.mutate({ reason }))}>
        <label className="field">
          {text.denyReason}
          <textarea rows={4} required value={reason} onChange={({ target }) => setReason(target.value)} />
          <small>{text.denyHint}</small>
        </label>
        <Refusal error={deny.error} />
        <DialogActions submit={text.denySubmit} isPending={deny.isPending} />
      </form>
    </Dialog>
  );
}
