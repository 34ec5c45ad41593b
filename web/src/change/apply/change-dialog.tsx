import { Link } from 'wouter';
import { api, bodyOf } from '../../api/client';
import { useMayWrite } from '../../people/me';
import { useProjectScope } from '../../shell/project-scope';
import { useAgentName } from '../../ui/agent';
import { CloseButton, Dialog } from '../../ui/dialog';
import { Icon } from '../../ui/icon';
import { Failed, Loading } from '../../ui/states';
import { DifferenceList, useDifference } from '../difference-list';
import { ItemLines } from '../item-lines';
import { useTrace } from '../queries';
import { ApplyButton } from './apply-button';
import { type Change, type Pending, stepsOf, useChangeTitle, useStepSentence, WayForward } from './progress';
import { useApplyStrings } from './strings';
import { useWaitingPlan } from './waiting-plan';

interface Props {
  /** None, for the work that has yet to be applied. */
  change: Change | undefined;
  pending: Pending;
  onApplied: (changeId: string) => void;
  onClose: () => void;
}

/** A change from start to end: what it touches, then each agent's progress, then its one difference. */
export default function ChangeDialog({ change, pending, onApplied, onClose }: Props) {
  const text = useApplyStrings();
  const titleOf = useChangeTitle();
  const title = change ? titleOf(change) : text.pendingTitle;
  return (
    <Dialog title={title} onClose={onClose} wide={change?.outcome !== undefined} closesOnLink>
      {!change ? (
        <Assignments pending={pending} />
      ) : change.outcome ? (
        <Outcome change={change} />
      ) : (
        <Steps change={change} pending={pending} />
      )}
      <footer className="sheet-foot">
        <CloseButton />
        {!change && <ApplyButton onApplied={onApplied} isLarge />}
        {change?.outcome && <PlanLink />}
      </footer>
    </Dialog>
  );
}

function Assignments({ pending: { updates, pages } }: { pending: Pending }) {
  const text = useApplyStrings();
  const nameOf = useAgentName();
  const items = useTrace().data?.items;
  return (
    <>
      <p className="muted small">{text.pendingHint}</p>
      <ol className="timeline change-steps">
        {[...updates, ...(pages.length > 0 ? [{ agent: 'web-designer', keys: pages }] : [])].map(
          ({ agent, keys }) => (
            <li key={agent}>
              <strong>{nameOf(agent)}</strong>
              <ItemLines keys={keys} items={items} />
              {keys === pages && <p className="small">{text.pagesHint}</p>}
            </li>
          ),
        )}
      </ol>
    </>
  );
}

function Steps({ change, pending }: { change: Change; pending: Pending }) {
  const text = useApplyStrings();
  const mayWrite = useMayWrite();
  const sentence = useStepSentence();
  const items = useTrace().data?.items;
  const current = change.steps.at(-1);
  return (
    <ol className="timeline change-steps">
      {stepsOf(change, pending).map((step) => {
        const keys = pending.updates.find(({ agent }) => agent === step.agent)?.keys;
        return (
          <li
            key={step.agent}
            className={step.status === 'finished' ? 'done' : undefined}
            aria-current={step === current ? 'step' : undefined}
          >
            <p>{sentence(step)}</p>
            {keys && <ItemLines keys={keys} items={items} />}
            {step === current && step.status !== 'working' && (
              <div className="item-actions">
                <WayForward step={step} />
              </div>
            )}
            {step === current && step.status === 'interrupted' && mayWrite && <small>{text.againHint}</small>}
          </li>
        );
      })}
    </ol>
  );
}

function Outcome({ change }: { change: Change }) {
  const text = useApplyStrings();
  const sentence = useStepSentence();
  const { pathTo } = useProjectScope();
  const graph = useTrace().data;
  const stale = [...(graph?.stale.keys() ?? [])];
  const unfinished = stepsOf(change, { updates: [], pages: [] }).filter(
    ({ status }) => status !== 'finished',
  );
  return (
    <>
      {graph && (
        <div className={`notice small ${stale.length > 0 ? 'tone-warning' : 'tone-success'}`}>
          <Icon name={stale.length > 0 ? 'alert' : 'check'} />
          <div className="stack gap-2 grow">
            <p>
              {[...unfinished.map(sentence), stale.length > 0 ? text.leftOver : text.nothingLeft].join(' ')}{' '}
              {stale.length > 0 && <Link href={pathTo('trace', { show: 'stale' })}>{text.toTrace}</Link>}
            </p>
            {stale.length > 0 && <ItemLines keys={stale} items={graph.items} />}
          </div>
        </div>
      )}
      <h3>{text.difference}</h3>
      <ChangeDifference changeId={change.id} />
    </>
  );
}

export function ChangeDifference({ changeId: id }: { changeId: string }) {
  const { id: project } = useProjectScope().project;
  const query = useDifference([project, id], (offset) =>
    bodyOf(
      api.GET('/api/projects/{project}/changes/{id}/difference', {
        params: { path: { project, id }, query: { offset } },
      }),
    ),
  );
  if (query.data) return <DifferenceList query={query} />;
  return query.isError ? <Failed error={query.error} onRetry={() => void query.refetch()} /> : <Loading />;
}

function PlanLink() {
  const text = useApplyStrings();
  const plan = useWaitingPlan();
  return (
    plan && (
      <Link className="btn btn-primary" href={plan}>
        {text.toPlan}
      </Link>
    )
  );
}
