import { useArtifacts } from '../../api/queries';
import { sessionPath, useProjectScope } from '../../shell/project-scope';

/** The address of the card of a plan that is up to date and awaits approval. */
export function useWaitingPlan(): string | undefined {
  const { project, feature } = useProjectScope();
  const { planAction, changedSincePlan } = useArtifacts(project.id, feature.id).data ?? {};
  const isWaiting = planAction?.status === 'pending' && changedSincePlan?.length === 0;
  return isWaiting ? sessionPath(project.id, planAction.sessionId) : undefined;
}
