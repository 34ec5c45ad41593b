import { type ReactNode, useEffect, useId, useRef } from 'react';
import { useCommonStrings } from './strings';

interface Props {
  title: string;
  onClose: () => void;
  children: ReactNode;
}

/** A modal, open for as long as it is rendered. The browser traps the focus, and gives it back on Escape. */
export function Dialog({ title, onClose, children }: Props) {
  const dialog = useRef<HTMLDialogElement>(null);
  const titleId = useId();
  useEffect(() => dialog.current?.showModal(), []);
  return (
    <dialog ref={dialog} className="sheet" aria-labelledby={titleId} onClose={onClose}>
      <h2 id={titleId}>{title}</h2>
      {children}
    </dialog>
  );
}

/** The foot of a form in a dialog. */
export function DialogActions({ submit, isPending }: { submit: string; isPending: boolean }) {
  return (
    <div className="row dialog-actions">
      <button
        type="button"
        className="btn"
        onClick={({ currentTarget }) => currentTarget.closest('dialog')?.close()}
      >
        {useCommonStrings().cancel}
      </button>
      <button className="btn btn-primary" disabled={isPending}>
        {submit}
      </button>
    </div>
  );
}
