import { useState } from 'react';
import { useLocation } from 'wouter';
import { api } from '../api/client';
import { useCommand } from '../api/use-command';
import { Dialog, DialogActions } from '../ui/dialog';
import { submitted } from '../ui/forms';
import { Icon } from '../ui/icon';
import { Refusal } from '../ui/states';
import { useProjectScope } from './project-scope';
import { useShellStrings } from './strings';

export function FeaturePicker({ onChosen }: { onChosen: () => void }) {
  const text = useShellStrings();
  const { project, feature } = useProjectScope();
  const [path, navigate] = useLocation();
  const [isAdding, setAdding] = useState(false);
  const samePage = path
    .replace(/\/sessions\/.*/, '')
    .split('/', 4)
    .join('/');
  function show(page: string, featureId: string) {
    navigate(`${page}?feature=${featureId}`);
    onChosen();
  }
  const add = useCommand(
    (headers, name: string) =>
      api.POST('/api/projects/{project}/features', {
        headers,
        params: { path: { project: project.id } },
        body: { name },
      }),
    ({ id }) => {
      setAdding(false);
      show(`/projects/${project.id}`, id);
    },
  );

  return (
    <div className="stack gap-1">
      {project.features.length > 1 && (
        <label className="field project-nav-block muted">
          {text.feature}
          <select
            className="compact"
            value={feature.id}
            onChange={({ target }) => show(samePage, target.value)}
          >
            {project.features.map(({ id, name }) => (
              <option key={id} value={id}>
                {name}
              </option>
            ))}
          </select>
        </label>
      )}
      <button className="nav-item" onClick={() => setAdding(true)}>
        <Icon name="plus" />
        {text.newFeature}
      </button>
      {isAdding && (
        <Dialog title={text.newFeature} onClose={() => setAdding(false)}>
          <form className="stack" onSubmit={submitted((field) => add.mutate(field('name')))}>
            <p className="muted">{text.newFeatureHint}</p>
            <label className="field">
              {text.featureName}
              <input name="name" required maxLength={200} pattern=".*\S.*" />
            </label>
            <Refusal error={add.error} />
            <DialogActions submit={text.createFeature} isPending={add.isPending} />
          </form>
        </Dialog>
      )}
    </div>
  );
}
