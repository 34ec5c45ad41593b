import { type ReactNode, useId } from 'react';
import { hasCode } from '../../api/client';
import { useProjectScope } from '../../shell/project-scope';
import { submitOnModEnter, submitted } from '../../ui/forms';
import { Icon } from '../../ui/icon';
import { Refusal } from '../../ui/states';
import { useCommonStrings } from '../../ui/strings';
import { ImpactList, useTouched } from './impact';
import { type Edit, usePreview, useSaveEdit } from './requests';
import { useEditStrings } from './strings';
import './edit.css';

interface Props {
  itemKey: string;
  /** Nothing while there is none to save, and then `hint` says why. */
  edit: Edit | undefined;
  hint?: string;
  submit: string;
  /** Shown above the fields, except while the newer version is this form's own save. */
  conflict?: ReactNode;
  /** After saving, and on Cancel. */
  onEnd: () => void;
  children: ReactNode;
}

/** Any edit of a rule or a story. It can be saved only once what it touches is on show. */
export function EditForm({ itemKey, edit, hint, submit, conflict, onEnd, children }: Props) {
  const text = useEditStrings();
  const { cancel } = useCommonStrings();
  const { scripted } = useProjectScope().project;
  const impactId = useId();
  const save = useSaveEdit(itemKey, onEnd);
  const isSaving = save.isPending || save.isSuccess;
  const { impact, error } = usePreview(itemKey, isSaving ? save.variables : edit);
  const touched = useTouched();
  const canSave = edit && impact && !scripted && !isSaving;
  const summary = impact && touched(impact).map(({ mark, keys }) => text.becomes[mark](keys.length));
  // That one is told by showing the newer version.
  const refusal = [error, save.error].find((each) => each && !hasCode(each, 'stale_version'));

  return (
    <form
      className="edit-form"
      onSubmit={submitted(() => canSave && save.mutate(edit))}
      onKeyDown={submitOnModEnter}
    >
      <div className="stack">
        {scripted && (
          <div className="notice tone-info small" role="note">
            <Icon name="info" />
            <p className="grow">{text.inExample}</p>
          </div>
        )}
        {!isSaving && conflict}
        {children}
      </div>
      <section className="stack gap-3 edit-impact" aria-labelledby={impactId}>
        <h3 id={impactId}>{text.impact}</h3>
        {impact ? (
          <ImpactList impact={impact} />
        ) : (
          !error && <small>{edit ? text.checking : hint ? text.onHold : text.untouched}</small>
        )}
      </section>
      <footer className="sheet-foot">
        <Refusal error={refusal} />
        <small className="grow" role="status">
          {summary?.join(' · ') ?? hint}
        </small>
        <div className="row gap-2">
          <button type="button" className="btn" onClick={onEnd}>
            {cancel}
          </button>
          <button className="btn btn-primary" aria-disabled={!canSave}>
            {submit}
          </button>
        </div>
      </footer>
    </form>
  );
}
