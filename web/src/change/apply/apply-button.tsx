import { api } from '../../api/client';
import { useCommand } from '../../api/use-command';
import { useProjectScope } from '../../shell/project-scope';
import { Refusal } from '../../ui/states';
import { useApplyStrings } from './strings';

export function ApplyButton({ isAgain }: { isAgain?: boolean }) {
  const text = useApplyStrings();
  const { project, feature } = useProjectScope();
  const apply = useCommand((headers) =>
    api.POST('/api/projects/{project}/changes', {
      headers,
      params: { path: { project: project.id } },
      body: { featureId: feature.id },
    }),
  );
  return (
    <>
      <button
        className={`btn btn-small ${isAgain ? '' : 'btn-primary'}`}
        aria-disabled={apply.isPending}
        onClick={() => apply.isPending || apply.mutate()}
      >
        {isAgain ? text.applyAgain : text.apply}
      </button>
      <Refusal error={apply.error} />
    </>
  );
}
