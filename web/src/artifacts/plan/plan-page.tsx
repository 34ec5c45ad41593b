import { Link } from 'wouter';
import { exportUrl } from '../../api/queries';
import type { Artifacts, Schemas } from '../../api/types';
import { sessionPath, useProjectScope } from '../../shell/project-scope';
import { Icon } from '../../ui/icon';
import { useAddress } from '../shared/address';
import { ArtifactPage } from '../shared/artifact-page';
import { useChosen } from '../shared/chosen';
import { Related, VersionButton } from '../shared/links';
import { Pager, usePage } from '../shared/paging';
import { DownloadButton, Warning } from '../shared/pieces';
import { useArtifactStrings } from '../shared/strings';
import { usePlanStrings } from './strings';
import './plan.css';

type Plan = Schemas['Plan'];

const looks = {
  pending: { tone: 'accent', icon: 'clock' },
  approved: { tone: 'success', icon: 'check' },
  executed: { tone: 'success', icon: 'check' },
  denied: { tone: 'danger', icon: 'close' },
  failed: { tone: 'danger', icon: 'alert' },
  superseded: { tone: 'neutral', icon: 'info' },
};

export function PlanPage() {
  const text = usePlanStrings();
  const { project, feature } = useProjectScope();
  const actions = ({ plan }: Artifacts) =>
    plan && (
      <>
        <VersionButton item={plan} />
        <DownloadButton href={exportUrl(project.id, feature.id, 'markdown')}>{text.download}</DownloadButton>
      </>
    );
  return (
    <ArtifactPage page="plan" agent="dev-lead" actions={actions}>
      {({ plan, planAction, changedSincePlan }) =>
        plan && (
          <>
            <div className="stack gap-2">
              {planAction && <Status action={planAction} />}
              {changedSincePlan.length > 0 && (
                <Warning>
                  <p>{text.outOfDate}</p>
                  <Related label={text.changed} keys={[...new Set(changedSincePlan)]} />
                </Warning>
              )}
            </div>
            <p className="written">{plan.summary}</p>
            <Waves plan={plan} />
          </>
        )
      }
    </ArtifactPage>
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

function Waves({ plan }: { plan: Plan }) {
  const text = usePlanStrings();
  const { get } = useAddress();
  const tasks = new Map(plan.tasks.map((task) => [task.key, task]));
  const inOrder = plan.waves.flatMap((keys, wave) => keys.map((key) => ({ key, wave })));
  const page = usePage(inOrder, ({ key }) => key === get('item'));
  return (
    <section className="stack">
      <ol className="waves">
        {[...Map.groupBy(page.items, ({ wave }) => wave)].map(([wave, entries]) => (
          <li key={wave}>
            <header className="row gap-2">
              <h2 className="item-title">{text.wave(wave + 1)}</h2>
              <small>{text.sideBySide(plan.waves[wave]?.length ?? 0)}</small>
            </header>
            <div className="grid">
              {entries
                .flatMap(({ key }) => tasks.get(key) ?? [])
                .map((task) => (
                  <Task key={task.key} task={task} />
                ))}
            </div>
          </li>
        ))}
      </ol>
      <Pager page={page} />
    </section>
  );
}

function Task({ task }: { task: Plan['tasks'][number] }) {
  const text = usePlanStrings();
  return (
    <article className="card stack gap-2" {...useChosen(task.key)}>
      <div className="spread">
        <span className="item-key">{task.key}</span>
        {task.size && <span className="badge">{text.sizes[task.size]}</span>}
      </div>
      <h3>{task.title}</h3>
      <p className="written muted small grow">{task.description}</p>
      <div className="related-groups">
        <Related label={text.module} keys={[`module:${task.module}`]} />
        <Related label={useArtifactStrings().stories} keys={task.stories} />
        <Related label={text.after} keys={task.dependsOn} />
      </div>
    </article>
  );
}
