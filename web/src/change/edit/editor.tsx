import { type ReactNode, useEffect, useRef } from 'react';
import { Icon } from '../../ui/icon';
import { EditForm } from './edit-form';
import type { Editable } from './requests';
import { useEditStrings } from './strings';
import type { EditDraft } from './use-edit-draft';
import { VersionDifference } from './version-difference';

export const isBlank = (words: string) => words.trim() === '';

interface Props<T extends Editable> {
  item: T;
  draft: EditDraft<T>;
  /** What keeps the further fields from being saved. */
  unfinished?: string;
  onClose: () => void;
  children: ReactNode;
}

/** What the editors of rules and of stories share: the wording, and meeting a newer version. */
export function Editor<T extends Editable>({ item, draft, unfinished, onClose, children }: Props<T>) {
  const text = useEditStrings();
  const { title, description } = draft.value;
  const isBehind = draft.base !== item.version;
  const obstacle = isBehind
    ? text.conflict(item.key, item.version)
    : [title, description].some(isBlank)
      ? text.unfinished.blank
      : unfinished;
  const write = (fields: Partial<Editable>) => draft.set(fields as Partial<T>);

  return (
    <EditForm
      itemKey={item.key}
      edit={
        draft.isTouched && !obstacle
          ? { ...draft.changed, baseVersion: draft.base, retired: false }
          : undefined
      }
      hint={obstacle}
      submit={text.save}
      conflict={isBehind && <Conflict item={item} base={draft.base} onGoOn={draft.goOn} />}
      onEnd={() => {
        draft.forget();
        onClose();
      }}
    >
      <label className="field">
        {text.title}
        <input
          dir="auto"
          maxLength={200}
          value={title}
          aria-invalid={isBlank(title)}
          onChange={({ target }) => write({ title: target.value })}
        />
      </label>
      <label className="field">
        {text.description}
        <textarea
          dir="auto"
          rows={4}
          maxLength={10_000}
          value={description}
          aria-invalid={isBlank(description)}
          onChange={({ target }) => write({ description: target.value })}
        />
      </label>
      {children}
    </EditForm>
  );
}

function Conflict({ item, base, onGoOn }: { item: Editable; base: number; onGoOn: () => void }) {
  const text = useEditStrings();
  const notice = useRef<HTMLDivElement>(null);
  useEffect(() => {
    notice.current?.scrollIntoView({ block: 'nearest' });
  }, []);
  return (
    <div ref={notice} className="notice tone-warning small" role="alert">
      <Icon name="alert" />
      <div className="stack gap-2 grow">
        <strong>{text.conflict(item.key, item.version)}</strong>
        <VersionDifference itemKey={item.key} from={base} to={item.version} />
        <p>{text.conflictHint}</p>
        <div>
          <button type="button" className="btn btn-small" onClick={onGoOn}>
            {text.goOn}
          </button>
        </div>
      </div>
    </div>
  );
}
