import { useRef, useState } from 'react';
import { useProjectCodebase } from '../../api/queries';
import type { Schemas } from '../../api/types';
import { useFormat } from '../../i18n/format';
import { useProjectScope } from '../../shell/project-scope';
import { Dialog, DialogActions } from '../../ui/dialog';
import { submitted } from '../../ui/forms';
import { Icon } from '../../ui/icon';
import { documentLimit, lengthOf, messageLimit } from './read-document';
import { useComposerStrings } from './strings';

/** Without `text`, a file of the codebase, which the server reads. */
export type Attachment = Schemas['Attachment'];

export function AttachmentChips({
  attached,
  length,
  onRemove,
}: {
  attached: Attachment[];
  /** Of the whole message. */
  length: number;
  onRemove: (one: Attachment) => void;
}) {
  const text = useComposerStrings();
  const { number } = useFormat();
  if (attached.length === 0) return null;
  return (
    <div className="stack gap-1">
      <ul className="attachment-chips" aria-label={text.attached}>
        {attached.map((one, index) => (
          <li key={index}>
            <Icon name={one.text === undefined ? 'code' : 'file'} />
            <span className="truncate" title={one.name}>
              {one.name}
            </span>
            <button
              type="button"
              className="btn btn-ghost"
              aria-label={text.remove(one.name)}
              onClick={() => onRemove(one)}
            >
              <Icon name="close" />
            </button>
          </li>
        ))}
      </ul>
      <small className="composer-limits">
        {text.limits(attached.length, documentLimit, number(length), number(messageLimit))}
      </small>
    </div>
  );
}

export const lengthOfAll = (attached: Attachment[]): number =>
  attached.reduce((sum, { text = '' }) => sum + lengthOf(text), 0);

const AttachButton = ({ icon, label, onClick }: { icon: string; label: string; onClick: () => void }) => (
  <button
    type="button"
    className="btn btn-ghost btn-small icon-button"
    aria-label={label}
    title={label}
    onClick={onClick}
  >
    <Icon name={icon} />
  </button>
);

export function FilePicker({ onFiles }: { onFiles: (files: File[]) => void }) {
  const input = useRef<HTMLInputElement>(null);
  return (
    <>
      <AttachButton icon="file" label={useComposerStrings().attach} onClick={() => input.current?.click()} />
      <input
        ref={input}
        type="file"
        hidden
        multiple
        accept=".md,.markdown,.txt,text/*"
        onChange={({ target }) => {
          onFiles([...(target.files ?? [])]);
          target.value = '';
        }}
      />
    </>
  );
}

/** Nothing, in a project with no codebase. */
export function PathPicker({ onPath }: { onPath: (path: string) => void }) {
  const text = useComposerStrings();
  const named = useProjectCodebase(useProjectScope().project.id).data;
  const [isOpen, setOpen] = useState(false);
  if (!named?.codebase || !named.declared) return null;
  const attach = submitted((field) => {
    setOpen(false);
    onPath(field('path'));
  });
  return (
    <>
      <AttachButton icon="code" label={text.attachPath} onClick={() => setOpen(true)} />
      {isOpen && (
        <Dialog title={text.attachPath} onClose={() => setOpen(false)}>
          <form className="stack" onSubmit={attach}>
            <label className="field">
              {text.path(named.codebase.id)}
              <input
                name="path"
                required
                maxLength={1_000}
                pattern=".*\S.*"
                placeholder="docs/requirements.md"
                autoCapitalize="none"
                spellCheck={false}
              />
              <small>{text.pathHint}</small>
            </label>
            <DialogActions submit={text.attachSubmit} isPending={false} />
          </form>
        </Dialog>
      )}
    </>
  );
}
