import { type MouseEvent, type ReactNode, useId, useLayoutEffect, useRef } from 'react';
import { useCommonStrings } from './strings';

interface Props {
  title: string;
  onClose: () => void;
  wide?: boolean;
  /** For one that would outlast the page that a link in it leaves. */
  closesOnLink?: boolean;
  children: ReactNode;
}

/** A modal, open for as long as it is rendered. The browser traps the focus. */
export function Dialog({ title, onClose, wide, closesOnLink, children }: Props) {
  const dialog = useRef<HTMLDialogElement>(null);
  const titleId = useId();
  useLayoutEffect(() => {
    const element = dialog.current;
    const opener = document.activeElement;
    element?.showModal();
    // The browser gives the focus back when a dialog closes, and not when it is taken off the page.
    return () =>
      queueMicrotask(() => !element?.isConnected && opener instanceof HTMLElement && opener.focus());
  }, []);
  return (
    <dialog
      ref={dialog}
      className="sheet"
      data-wide={wide || undefined}
      aria-labelledby={titleId}
      onClose={onClose}
      onClick={({ target }) => closesOnLink && target instanceof Element && target.closest('a') && onClose()}
    >
      <h2 id={titleId}>{title}</h2>
      {children}
    </dialog>
  );
}

const closeDialog = ({ currentTarget }: MouseEvent) => currentTarget.closest('dialog')?.close();

export const CloseButton = () => (
  <button type="button" className="btn" onClick={closeDialog}>
    {useCommonStrings().close}
  </button>
);

/** The foot of a form in a dialog. */
export function DialogActions({ submit, isPending }: { submit: string; isPending: boolean }) {
  return (
    <div className="row dialog-actions">
      <button type="button" className="btn" onClick={closeDialog}>
        {useCommonStrings().cancel}
      </button>
      <button className="btn btn-primary" disabled={isPending}>
        {submit}
      </button>
    </div>
  );
}
