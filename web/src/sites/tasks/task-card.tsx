import { useId } from 'react';
import { Link } from 'wouter';
import { useFormat } from '../../i18n/format';
import { lookUp } from '../../i18n/strings';
import { type Site, type Task, taskPath } from '../api';
import { usePageName } from '../pieces';
import { TaskActions } from './actions';
import { Screenshots, TextFile } from './evidence';
import { OwnerNote, TaskFailure, TaskStatus } from './status';
import { useTaskStrings } from './strings';

interface Props {
  site: Site;
  task: Task;
  /** On the task's own page, where nothing is folded away. */
  isAlone?: boolean;
}

export function TaskCard({ site, task, isAlone }: Props) {
  const text = useTaskStrings();
  const { dateTime } = useFormat();
  const pageName = usePageName();
  const titleId = useId();
  const { origin, page, summary } = task;
  const title =
    origin === 'undo' ? text.undoOf(task.title) : origin === 'rebuild' ? text.rebuild : task.title;
  const about = [page && pageName(page), lookUp(text.origins, origin)].filter(Boolean).join(' · ');
  const showsEvidence = isAlone ?? !['reverted', 'cancelled'].includes(task.status);

  return (
    <article className="card stack gap-3 task" data-alone={isAlone} aria-labelledby={titleId}>
      <header className="row gap-2">
        <TaskStatus task={task} />
        <small className="grow truncate">{about}</small>
        <small className="amount">{dateTime(task.createdAt)}</small>
      </header>
      <div className="stack gap-1">
        {isAlone ? (
          <h2 id={titleId}>{title}</h2>
        ) : (
          <h3 id={titleId}>
            <Link href={taskPath(site.id, task.id)}>{title}</Link>
          </h3>
        )}
        {summary && origin !== 'undo' && <p className="small muted">{summary}</p>}
      </div>
      <TaskFailure task={task} />
      <OwnerNote task={task} />
      {showsEvidence && <Screenshots task={task} />}
      <TaskActions site={site} task={task}>
        <Receipt site={site} task={task} />
      </TaskActions>
      {showsEvidence && task.diffUrl && <TextFile kind="diff" url={task.diffUrl} startsOpen={isAlone} />}
      {showsEvidence && task.logUrl && <TextFile kind="log" url={task.logUrl} startsOpen={isAlone} />}
    </article>
  );
}

function Receipt({ site, task: { commit, pushed, branch, revision, costMicros, costIsEstimate } }: Props) {
  const text = useTaskStrings();
  const { money } = useFormat();
  const reach = pushed === undefined ? text.committed : pushed ? text.pushed : text.notPushed;
  return (
    <small className="task-receipt">
      {commit && (
        <span>
          {reach} <code title={commit}>{commit.slice(0, 7)}</code>
        </span>
      )}
      {revision !== undefined && <span>{text.revision(revision)}</span>}
      {branch && <code>{branch}</code>}
      {costMicros > 0 && !site.scripted && <span>{money(costMicros, costIsEstimate)}</span>}
    </small>
  );
}
