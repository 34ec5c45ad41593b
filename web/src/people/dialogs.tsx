import { useRef, useState } from 'react';
import type { Reply } from '../api/client';
import { useCommand } from '../api/use-command';
import { Dialog, DialogActions } from '../ui/dialog';
import { submitted } from '../ui/forms';
import { Problem, Refusal } from '../ui/states';
import { useCommonStrings } from '../ui/strings';
import { usePeopleStrings } from './strings';

interface Words {
  title: string;
  hint: string;
  onClose: () => void;
}

/** The one showing of a link or a token. */
export function SecretDialog({
  title,
  hint,
  label,
  secret,
  onClose,
}: Words & { label: string; secret?: string }) {
  const text = usePeopleStrings();
  const { close } = useCommonStrings();
  const field = useRef<HTMLInputElement>(null);
  const [isCopied, setIsCopied] = useState(false);
  function copy() {
    field.current?.select();
    // eslint-disable-next-line @typescript-eslint/no-deprecated -- `navigator.clipboard` needs a secure origin, and an install on a local network may not be one.
    setIsCopied(document.execCommand('copy'));
  }
  return (
    <Dialog title={title} onClose={onClose}>
      <p className="muted">{hint}</p>
      {secret ? (
        <div className="stack gap-2">
          <div className="row gap-2">
            <input
              ref={field}
              className="grow mono"
              readOnly
              aria-label={label}
              value={secret}
              onFocus={({ target }) => target.select()}
            />
            <button className="btn btn-primary" aria-live="polite" onClick={copy}>
              {isCopied ? text.copied : text.copy}
            </button>
          </div>
          <small>{text.shownOnce}</small>
        </div>
      ) : (
        <Problem>{text.replyLost}</Problem>
      )}
      <form method="dialog" className="row dialog-actions">
        <button className="btn">{close}</button>
      </form>
    </Dialog>
  );
}

/** For what cannot be undone. */
export function ConfirmDialog({
  title,
  hint,
  verb,
  send,
  onClose,
}: Words & { verb: string; send: () => Reply<unknown> }) {
  const command = useCommand(send, onClose);
  return (
    <Dialog title={title} onClose={onClose}>
      <form className="stack" onSubmit={submitted(() => command.mutate())}>
        <p className="muted">{hint}</p>
        <Refusal error={command.error} />
        <DialogActions submit={verb} isPending={command.isPending} />
      </form>
    </Dialog>
  );
}
