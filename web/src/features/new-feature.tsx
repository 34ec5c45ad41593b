import { useLocation } from 'wouter';
import { api } from '../api/client';
import { useCommand } from '../api/use-command';
import { useOpenSession } from '../api/use-open-session';
import { useProjectScope } from '../shell/project-scope';
import { useShellStrings } from '../shell/strings';
import { Dialog, DialogActions } from '../ui/dialog';
import { submitted } from '../ui/forms';
import { Refusal } from '../ui/states';
import { useFeatureStrings } from './strings';
import { featurePath } from './waiting';

export function NewFeature({ onClose }: { onClose: () => void }) {
  const text = useFeatureStrings();
  const { project } = useProjectScope();
  const [, navigate] = useLocation();
  const open = useOpenSession();
  const create = useCommand(
    (headers, name: string) =>
      api.POST('/api/projects/{project}/features', {
        headers,
        params: { path: { project: project.id } },
        body: { name },
      }),
    ({ id }) =>
      open.mutate(
        { project: project.id, featureId: id },
        // The feature exists, and its own page offers to open the session.
        { onError: () => navigate(featurePath(project, id)), onSettled: onClose },
      ),
  );
  return (
    <Dialog title={useShellStrings().newFeature} onClose={onClose}>
      <form className="stack" onSubmit={submitted((field) => create.mutate(field('name')))}>
        <p className="muted">{text.newHint}</p>
        <label className="field">
          {text.name}
          <input name="name" required maxLength={200} pattern=".*\S.*" autoComplete="off" />
        </label>
        <Refusal error={create.error} />
        <DialogActions submit={text.create} isPending={create.isPending || create.isSuccess} />
      </form>
    </Dialog>
  );
}
