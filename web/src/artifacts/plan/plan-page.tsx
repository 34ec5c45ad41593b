import { useProjectScope } from '../../shell/project-scope';
import { Loaded } from '../../ui/states';
import { ArtifactPage } from '../shared/artifact-page';
import { VersionButton } from '../shared/links';
import { Decision } from './decision';
import { PlanTabs } from './plan-tabs';
import { useTasks } from './queries';
import { Waves } from './waves';

export function PlanPage() {
  const { feature } = useProjectScope();
  const tasks = useTasks();
  return (
    <ArtifactPage page="plan" agent="dev-lead" actions={({ plan }) => plan && <VersionButton item={plan} />}>
      {({ plan, planAction, changedSincePlan }) => {
        // A coding agent may ask before there is a plan.
        if (!plan) return feature.unansweredQuestions > 0 ? <PlanTabs /> : undefined;
        return (
          <>
            <PlanTabs />
            <Decision planAction={planAction} changedSincePlan={changedSincePlan} />
            <p className="written">{plan.summary}</p>
            <Loaded query={tasks}>
              {(list) => <Waves waves={plan.waves} tasks={list.tasks} isApproved={list.approved} />}
            </Loaded>
          </>
        );
      }}
    </ArtifactPage>
  );
}
