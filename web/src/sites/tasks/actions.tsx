import type { ReactNode } from 'react';
import { useMayWrite } from '../../people/me';
import { useDraft } from '../../session/use-draft';
import { submitOnModEnter, submitted } from '../../ui/forms';
import { useCommonStrings } from '../../ui/strings';
import { type Site, type Task, useTaskAction } from '../api';
import { NewTab, SiteRefusal } from '../pieces';
import { useTaskStrings } from './strings';

interface Props {
  site: Site;
  task: Task;
}

/** The foot of a task's card: `children`, then whatever the gateway says can be done. */
export function TaskActions({ site, task, children }: Props & { children: ReactNode }) {
  const text = useTaskStrings();
  const { cancel } = useCommonStrings();
  const act = useTaskAction(site.id, task.id);
  const mayWrite = useMayWrite();
  const { can, status, revision } = task;
  const isInReview = status === 'awaiting_review';
  const button = (label: string, action: Parameters<typeof act.mutate>[0], look = '') =>
    mayWrite && (
      <button className={`btn btn-small ${look}`} disabled={act.isPending} onClick={() => act.mutate(action)}>
        {label}
      </button>
    );
  return (
    <>
      {mayWrite && can.revise && <FollowUp key={revision} site={site} task={task} />}
      <SiteRefusal error={act.error} />
      <footer className="task-foot">
        {children}
        <div className="row wrap gap-2">
          {can.cancel && button(isInReview ? text.discard : cancel, { verb: 'cancel' }, 'btn-ghost')}
          {can.revert && button(text.undo, { verb: 'revert' }, 'btn-ghost')}
          {can.retry && button(text.retry, { verb: 'retry' })}
          {task.previewUrl && (
            <NewTab className="btn btn-small" href={task.previewUrl}>
              {text.preview}
            </NewTab>
          )}
          {isInReview && button(text.approve, { verb: 'approve', revision }, 'btn-primary')}
          {status === 'published' && task.url && (
            <NewTab className="btn btn-small" href={task.url}>
              {text.viewLive}
            </NewTab>
          )}
        </div>
      </footer>
    </>
  );
}

export function FollowUp({ site, task }: Props) {
  const text = useTaskStrings();
  // By revision, since this form may be gone before it hears that its words were taken.
  const [instructions, setInstructions] = useDraft(`follow-up.${task.id}.${task.revision ?? 0}`, '');
  const act = useTaskAction(site.id, task.id);
  const canSend = instructions.trim() !== '' && !act.isPending;
  return (
    <>
      <form
        className="row gap-2 align-start follow-up"
        onSubmit={submitted(() => canSend && act.mutate({ verb: 'revise', instructions }))}
        onKeyDown={submitOnModEnter}
      >
        <textarea
          className="grow"
          rows={1}
          aria-label={text.followUp}
          placeholder={text.followUpPlaceholder}
          value={instructions}
          onChange={({ target }) => setInstructions(target.value)}
        />
        <button className="btn" aria-disabled={!canSend}>
          {text.revise}
        </button>
      </form>
      <SiteRefusal error={act.error} />
    </>
  );
}
