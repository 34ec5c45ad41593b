import { api } from '../../api/client';
import type { Schemas } from '../../api/types';
import { useCommand } from '../../api/use-command';
import { useAgentName } from '../../ui/agent';
import { Dialog, DialogActions } from '../../ui/dialog';
import { submitted } from '../../ui/forms';
import { Refusal } from '../../ui/states';
import { useSessionScope } from '../session-scope';
import { useDecisionStrings } from './strings';

export function ManualHandoff({ onClose }: { onClose: () => void }) {
  const text = useDecisionStrings();
  const nameOf = useAgentName();
  const { session, path } = useSessionScope();
  const offer = useCommand(
    (headers, body: Schemas['ManualOffer']) =>
      api.POST('/api/projects/{project}/sessions/{session}/handoffs', { headers, params: { path }, body }),
    onClose,
  );
  return (
    <Dialog title={text.manualTitle} onClose={onClose}>
      <form
        className="stack"
        onSubmit={submitted((field) =>
          offer.mutate({ toAgent: field('agent'), summary: field('note') || undefined }),
        )}
      >
        <p className="muted">{text.manualHint}</p>
        <label className="field">
          {text.agent}
          <select name="agent" defaultValue={session.agents.find(({ status }) => status === 'inactive')?.id}>
            {session.agents.map(({ id }) => (
              <option key={id} value={id}>
                {nameOf(id)}
              </option>
            ))}
          </select>
        </label>
        <label className="field">
          {text.note}
          <textarea name="note" rows={3} maxLength={10_000} />
        </label>
        <Refusal error={offer.error} />
        <DialogActions submit={text.offer} isPending={offer.isPending} />
      </form>
    </Dialog>
  );
}
