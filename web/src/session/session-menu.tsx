import { useId, useState } from 'react';
import { api } from '../api/client';
import { useCommand } from '../api/use-command';
import { useOpenSession } from '../api/use-open-session';
import { Dialog, DialogActions } from '../ui/dialog';
import { submitted } from '../ui/forms';
import { Icon } from '../ui/icon';
import { Refusal } from '../ui/states';
import { ManualHandoff } from './decisions/manual-handoff';
import { useSessionScope } from './session-scope';
import { useSessionStrings } from './strings';

export function SessionMenu() {
  const text = useSessionStrings();
  const { session, path } = useSessionScope();
  const menuId = useId();
  const [dialog, setDialog] = useState<'handoff' | 'close'>();
  const closeDialog = () => setDialog(undefined);
  const open = useOpenSession();
  return (
    <>
      <button
        className="btn btn-ghost btn-small icon-button"
        popoverTarget={menuId}
        aria-label={text.actions}
      >
        <Icon name="more" />
      </button>
      <div id={menuId} className="session-menu" popover="auto">
        <button
          className="nav-item"
          disabled={open.isPending}
          onClick={() => open.mutate({ project: path.project, featureId: session.featureId })}
        >
          <Icon name="plus" />
          {text.newSession}
        </button>
        {!session.closed && (
          <>
            <button className="nav-item" popoverTarget={menuId} onClick={() => setDialog('handoff')}>
              <Icon name="arrow-right" />
              {text.handOff}
            </button>
            <button className="nav-item" popoverTarget={menuId} onClick={() => setDialog('close')}>
              <Icon name="lock" />
              {text.close}
            </button>
          </>
        )}
        <Refusal error={open.error} />
      </div>
      {dialog === 'handoff' && <ManualHandoff onClose={closeDialog} />}
      {dialog === 'close' && <CloseSession onClose={closeDialog} />}
    </>
  );
}

function CloseSession({ onClose }: { onClose: () => void }) {
  const text = useSessionStrings();
  const { path } = useSessionScope();
  const close = useCommand(
    (headers) => api.POST('/api/projects/{project}/sessions/{session}/close', { headers, params: { path } }),
    onClose,
  );
  return (
    <Dialog title={text.closeTitle} onClose={onClose}>
      <form className="stack" onSubmit={submitted(() => close.mutate())}>
        <p className="muted">{text.closeHint}</p>
        <Refusal error={close.error} />
        <DialogActions submit={text.close} isPending={close.isPending} />
      </form>
    </Dialog>
  );
}
