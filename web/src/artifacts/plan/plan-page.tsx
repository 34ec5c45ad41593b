import { exportUrl } from '../../api/queries';
import type { Artifacts } from '../../api/types';
import { useProjectScope } from '../../shell/project-scope';
import { Loaded } from '../../ui/states';
import { ArtifactPage } from '../shared/artifact-page';
import { VersionButton } from '../shared/links';
import { DownloadButton } from '../shared/pieces';
import { Decision } from './decision';
import { PlanTabs } from './plan-tabs';
import { useTasks } from './queries';
import { usePlanStrings } from './strings';
import { Waves } from './waves';

export function PlanPage() {
  const text = usePlanStrings();
  const { project, feature } = useProjectScope();
  const tasks = useTasks();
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
        // A coding agent may ask before there is a plan.
        !plan ? (
          feature.unansweredQuestions > 0 ? (
            <PlanTabs />
          ) : undefined
        ) : (
          <>
            <PlanTabs />
            <Decision planAction={planAction} changedSincePlan={changedSincePlan} />
            <p className="written">{plan.summary}</p>
            <Loaded query={tasks}>
              {(list) => <Waves waves={plan.waves} tasks={list.tasks} isApproved={list.approved} />}
            </Loaded>
          </>
        )
      }
    </ArtifactPage>
  );
}
