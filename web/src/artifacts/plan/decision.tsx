import { Link } from 'wouter';
import { useProjectCodebase } from '../../api/queries';
import type { Artifacts } from '../../api/types';
import { PlacementFacts } from '../../features/codebase/placement';
import { useCodebaseStrings } from '../../features/codebase/strings';
import { Snippet } from '../../features/snippet';
import { sessionPath, useProjectScope } from '../../shell/project-scope';
import { Icon } from '../../ui/icon';
import { Related } from '../shared/links';
import { Warning } from '../shared/pieces';
import { usePlanStrings } from './strings';

const looks = {
  pending: { tone: 'accent', icon: 'clock' },
  approved: { tone: 'success', icon: 'check' },
  executed: { tone: 'success', icon: 'check' },
  denied: { tone: 'danger', icon: 'close' },
  failed: { tone: 'danger', icon: 'alert' },
  superseded: { tone: 'neutral', icon: 'info' },
};

/** What was decided about the plan, whether that still holds, and where its pack went. */
export function Decision({
  planAction,
  changedSincePlan,
}: Pick<Artifacts, 'planAction' | 'changedSincePlan'>) {
  const text = usePlanStrings();
  const { feature, pathTo } = useProjectScope();
  return (
    <div className="stack gap-2">
      {planAction && <Status action={planAction} />}
      {changedSincePlan.length > 0 && (
        <Warning>
          <p>
            {feature.stage === 'approved' ? text.changedSinceApproval : text.outOfDate}{' '}
            <Link href={pathTo('trace')}>{text.seeTheChange}</Link>
          </p>
          <Related label={text.changed} keys={[...new Set(changedSincePlan)]} />
        </Warning>
      )}
      <InTheCodebase />
    </div>
  );
}

function Status({
  action: { status, reason, commit, sessionId },
}: {
  action: NonNullable<Artifacts['planAction']>;
}) {
  const text = usePlanStrings();
  const { project } = useProjectScope();
  return (
    <div className={`notice small tone-${looks[status].tone}`} role="status">
      <Icon name={looks[status].icon} />
      <div className="spread wrap grow">
        <div className="stack gap-1">
          <p>
            {text.statuses[status]} {commit && <code title={commit}>{commit.slice(0, 7)}</code>}
          </p>
          {reason && <blockquote className="written">{reason}</blockquote>}
        </div>
        {(status === 'pending' || status === 'failed') && (
          <Link href={sessionPath(project.id, sessionId)}>{text.decide}</Link>
        )}
      </div>
    </div>
  );
}

function InTheCodebase() {
  const text = useCodebaseStrings();
  const { project, feature } = useProjectScope();
  const placement = useProjectCodebase(project.id).data?.features.find(({ id }) => id === feature.id);
  if (!placement?.directory) return placement && <PlacementFacts placement={placement} />;
  return (
    <div className="card stack gap-2">
      <PlacementFacts placement={placement} />
      <details>
        <summary className="small">{text.specKit}</summary>
        <Snippet
          label={text.specKitHint}
        >{`export SPECIFY_FEATURE_DIRECTORY=${placement.directory}`}</Snippet>
      </details>
    </div>
  );
}
