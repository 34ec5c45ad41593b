import { api } from '../../api/client';
import { useCommand } from '../../api/use-command';
import { useMayWrite } from '../../people/me';
import { useProjectScope } from '../../shell/project-scope';
import { Refusal } from '../../ui/states';
import { useApplyStrings } from './strings';

interface Props {
  isAgain?: boolean;
  isLarge?: boolean;
  onApplied?: (changeId: string) => void;
}

export function ApplyButton({ isAgain, isLarge, onApplied }: Props) {
  const text = useApplyStrings();
  const { project, feature } = useProjectScope();
  const apply = useCommand(
    (headers) =>
      api.POST('/api/projects/{project}/changes', {
        headers,
        params: { path: { project: project.id } },
        body: { featureId: feature.id },
      }),
    ({ id }) => onApplied?.(id),
  );
  if (!useMayWrite()) return null;
  return (
    <>
      <button
        className={`btn ${isLarge ? '' : 'btn-small'} ${isAgain ? '' : 'btn-primary'}`}
        aria-disabled={apply.isPending}
        onClick={() => apply.isPending || apply.mutate()}
      >
        {isAgain ? text.applyAgain : text.apply}
      </button>
      <Refusal error={apply.error} />
    </>
  );
}
