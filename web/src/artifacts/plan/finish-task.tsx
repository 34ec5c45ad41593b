import type { ChangeEvent } from 'react';
import { api } from '../../api/client';
import type { Schemas } from '../../api/types';
import { useCommand } from '../../api/use-command';
import { forgetDraft, useDraft } from '../../session/use-draft';
import { useProjectScope } from '../../shell/project-scope';
import { Dialog, DialogActions } from '../../ui/dialog';
import { submitted } from '../../ui/forms';
import { Problem, Refusal } from '../../ui/states';
import type { Task } from './queries';
import { usePlanStrings } from './strings';

export const mayBeFinished = ({ status }: Task) => ['ready', 'blocked', 'outdated'].includes(status);

/** For a person who did the work without a claim. */
export function FinishTask({ task, onClose }: { task: Task; onClose: () => void }) {
  const { finish: text, progress } = usePlanStrings();
  const { project } = useProjectScope();
  const draftName = `${project.id}.${task.key}.evidence`;
  const [draft, setDraft] = useDraft(draftName, { commit: '', pullRequest: '', note: '' });
  const finish = useCommand(
    (headers, body: Schemas['Completion']) =>
      api.POST('/api/projects/{project}/tasks/{key}/done', {
        headers,
        params: { path: { project: project.id, key: task.key } },
        body,
      }),
    () => {
      forgetDraft(draftName);
      onClose();
    },
  );
  const given = Object.fromEntries(
    Object.entries(draft).flatMap(([name, value]) => (value.trim() ? [[name, value.trim()]] : [])),
  );
  const field = (name: keyof typeof draft) => ({
    value: draft[name],
    autoComplete: 'off',
    onChange: ({ target }: ChangeEvent<HTMLInputElement | HTMLTextAreaElement>) =>
      setDraft({ ...draft, [name]: target.value }),
  });
  const isOvertaken = !mayBeFinished(task) && !finish.isPending;

  return (
    <Dialog title={text.title(task.key)} onClose={onClose}>
      <form className="stack" onSubmit={submitted(() => finish.mutate(given))}>
        <p className="muted">{text.hint}</p>
        <label className="field">
          {text.commit}
          <input
            {...field('commit')}
            required={!given.pullRequest}
            pattern="\s*[0-9a-fA-F]{7,64}\s*"
            title={text.commitForm}
            spellCheck={false}
          />
        </label>
        <label className="field">
          {text.pullRequest}
          <input
            {...field('pullRequest')}
            type="url"
            maxLength={2_000}
            pattern="https?://.+"
            placeholder="https://"
          />
        </label>
        <label className="field">
          {text.note}
          <textarea {...field('note')} rows={2} maxLength={10_000} />
        </label>
        {isOvertaken ? (
          <Problem>{text.overtaken(task.key, progress[task.status])}</Problem>
        ) : (
          <Refusal error={finish.error} />
        )}
        <DialogActions submit={text.submit} isPending={finish.isPending || isOvertaken} />
      </form>
    </Dialog>
  );
}
