import './codebase.css';
import { useState } from 'react';
import { api } from '../../api/client';
import { useCodebases } from '../../api/queries';
import type { Schemas } from '../../api/types';
import { useCommand } from '../../api/use-command';
import { useMay } from '../../people/me';
import { useProjectScope } from '../../shell/project-scope';
import { Dialog, DialogActions } from '../../ui/dialog';
import { submitted } from '../../ui/forms';
import { Icon } from '../../ui/icon';
import { Refusal } from '../../ui/states';
import { Snippet } from '../snippet';
import { useCodebaseStrings } from './strings';

type Codebase = Schemas['Codebase'];

export function CodebaseCard({ named: { codebase, declared } }: { named: Schemas['ProjectCodebase'] }) {
  const text = useCodebaseStrings();
  const mayChoose = useMay('nameCodebases');
  const choices = useCodebases(mayChoose).data;
  const [isChoosing, setChoosing] = useState(false);
  if (!codebase && !mayChoose) return null;

  const tone = !codebase ? 'neutral' : declared ? 'accent' : 'warning';
  const about = !codebase
    ? text.noneHint
    : declared
      ? `${text.reads(codebase.branch)} ${text.pushes(codebase.remote)}`
      : text.undeclared;
  return (
    <aside className="card row wrap align-start codebase-card" aria-label={text.codebase}>
      <span className={`tile tone-${tone}`}>
        <Icon name={tone === 'warning' ? 'alert' : 'code'} />
      </span>
      <div className="stack gap-2">
        <div className="stack gap-0">
          <h2 className="item-title">{codebase ? `${text.codebase}: ${codebase.id}` : text.none}</h2>
          <small>{about}</small>
        </div>
        {!codebase && choices?.length === 0 && <Snippet label={text.declare}>{text.declareCommand}</Snippet>}
      </div>
      {choices && (codebase ?? choices.length > 0) && (
        <button className="btn btn-small" onClick={() => setChoosing(true)}>
          {codebase ? text.change : text.choose}
        </button>
      )}
      {choices && isChoosing && (
        <ChooseCodebase choices={choices} current={codebase?.id} onClose={() => setChoosing(false)} />
      )}
    </aside>
  );
}

interface ChooseProps {
  choices: Codebase[];
  current?: string;
  onClose: () => void;
}

function ChooseCodebase({ choices, current, onClose }: ChooseProps) {
  const text = useCodebaseStrings();
  const { project } = useProjectScope();
  const save = useCommand(
    (headers, codebase: string | null) =>
      api.PUT('/api/projects/{project}/codebase', {
        headers,
        params: { path: { project: project.id } },
        body: { codebase },
      }),
    onClose,
  );
  const option = (id: string, title: string, about: string) => (
    <label key={id} className="choice">
      <input
        type="radio"
        name="codebase"
        value={id}
        required
        defaultChecked={id === (current ?? choices[0]?.id)}
      />
      <span className="stack gap-0 grow">
        <strong>{title}</strong>
        <small>{about}</small>
      </span>
    </label>
  );
  return (
    <Dialog title={text.choose} onClose={onClose}>
      <form className="stack" onSubmit={submitted((field) => save.mutate(field('codebase') || null))}>
        <div className="stack gap-2" role="radiogroup" aria-label={text.codebase}>
          {choices.map(({ id, branch, remote }) =>
            option(id, id, `${text.reads(branch)} ${text.pushes(remote)}`),
          )}
          {option('', text.none, text.ownRepository)}
        </div>
        <small>{text.chooseHint}</small>
        <Refusal error={save.error} />
        <DialogActions submit={text.save} isPending={save.isPending} />
      </form>
    </Dialog>
  );
}
