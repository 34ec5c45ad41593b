import { useEffect, useState } from 'react';
import { type Site, type Task, taskPath, useTask, useTaskAction } from '../../sites/api';
import { NewTab, SiteRefusal } from '../../sites/pieces';
import { FollowUp } from '../../sites/tasks/actions';
import { OwnerNote, TaskFailure, TaskStatus } from '../../sites/tasks/status';
import { useTaskStrings } from '../../sites/tasks/strings';
import { Loading } from '../../ui/states';
import { useCommonStrings } from '../../ui/strings';
import { originOf, tell } from './page-link';
import { useConsoleStrings } from './strings';

interface Props {
  site: Site;
  /** Back to the form, with the words as they were. */
  onLeave: () => void;
  onDone: () => void;
}

/** The task that the person asked for, from its first step to publishing or discarding it. */
export function Change({ id, ...props }: Props & { id: string }) {
  const { back } = useConsoleStrings();
  const { data: task, error } = useTask(props.site.id, id);
  return (
    <>
      {task && <Progress task={task} {...props} />}
      {!task && !error && <Loading />}
      <SiteRefusal error={error} />
      {!task && error && (
        <button className="btn" onClick={props.onLeave}>
          {back}
        </button>
      )}
    </>
  );
}

function Progress({ site, task, onLeave, onDone }: Props & { task: Task }) {
  const text = useConsoleStrings();
  const { discard } = useTaskStrings();
  const { cancel } = useCommonStrings();
  const act = useTaskAction(site.id, task.id, ({ verb }) => verb === 'cancel' && onLeave());
  const [showsOriginal, setShowsOriginal] = useState(false);
  const { status, revision, previewUrl, can } = task;
  const isInReview = status === 'awaiting_review';
  const isPublished = status === 'published';

  // The last preview stays up while its change is revised or published, so that the old page does not flash back.
  const [lastPreview, setLastPreview] = useState(previewUrl);
  if (previewUrl && previewUrl !== lastPreview) setLastPreview(previewUrl);
  const hasEnded = ['failed', 'cancelled', 'reverted'].includes(status);
  const isPreviewShown = !hasEnded && !(isInReview && showsOriginal);
  const path = lastPreview && isPreviewShown ? new URL(lastPreview).pathname : undefined;
  const origin = originOf(site);
  useEffect(() => {
    tell(origin, { type: 'preview', path });
    return () => tell(origin, { type: 'preview' });
  }, [origin, path]);

  return (
    <>
      <div className="spread">
        <TaskStatus task={task} />
        <NewTab className="small" href={taskPath(site.id, task.id)}>
          {text.details}
        </NewTab>
      </div>
      <p className="small">{task.summary ?? task.title}</p>
      <TaskFailure task={task} />
      <OwnerNote task={task} />
      {isInReview && (
        <>
          <small>{text.previewing}</small>
          <label className="check small">
            <input
              type="checkbox"
              className="switch"
              checked={showsOriginal}
              onChange={({ target }) => setShowsOriginal(target.checked)}
            />
            {text.showOriginal}
          </label>
        </>
      )}
      {can.revise && <FollowUp key={revision} site={site} task={task} />}
      <SiteRefusal error={act.error} />
      <div className="row gap-2 dialog-actions">
        {can.cancel && (
          <button
            className="btn btn-ghost"
            disabled={act.isPending}
            onClick={() => act.mutate({ verb: 'cancel' })}
          >
            {isInReview ? discard : cancel}
          </button>
        )}
        {isInReview && (
          <button
            className="btn btn-primary"
            disabled={act.isPending}
            onClick={() => act.mutate({ verb: 'approve', revision })}
          >
            {text.publish}
          </button>
        )}
        {hasEnded && (
          <button className="btn" onClick={onLeave}>
            {text.back}
          </button>
        )}
        {isPublished && (
          <button className="btn btn-primary" onClick={onDone}>
            {text.done}
          </button>
        )}
      </div>
    </>
  );
}
