import { useState } from 'react';
import { useActorName } from '../../audit/actor-name';
import { ChangeMark } from '../../change/marks';
import { useFormat } from '../../i18n/format';
import { useMayWrite } from '../../people/me';
import { Icon } from '../../ui/icon';
import { useAddress } from '../shared/address';
import { useChosen } from '../shared/chosen';
import { Related } from '../shared/links';
import { useArtifactStrings } from '../shared/strings';
import { FinishTask, mayBeFinished } from './finish-task';
import type { Task } from './queries';
import { usePlanStrings } from './strings';

const looks = {
  unapproved: { tone: 'warning', icon: 'clock' },
  outdated: { tone: 'warning', icon: 'alert' },
  blocked: { tone: 'neutral', icon: 'lock' },
  ready: { tone: 'accent', icon: 'arrow-right' },
  claimed: { tone: 'info', icon: 'code' },
  done: { tone: 'success', icon: 'check' },
};

interface Props {
  task: Task;
  followUps: string[];
  hasProgress: boolean;
}

export function TaskCard({ task, followUps, hasProgress }: Props) {
  const text = usePlanStrings();
  const { go } = useAddress();
  const chosen = useChosen(task.key);
  const [isFinishing, setFinishing] = useState(false);
  const mayFinish = useMayWrite() && mayBeFinished(task);
  const { tone, icon } = looks[task.status];

  function startFinishing() {
    go({ item: task.key }, { replace: true });
    // The focus comes back to where it was, and by then the button may be gone.
    chosen.ref.current?.focus({ preventScroll: true });
    setFinishing(true);
  }

  return (
    <article className="card stack gap-2 plan-task" aria-label={task.key} {...chosen}>
      <div className="row gap-1">
        <span className="grow">
          <span className="item-key">{task.key}</span>
        </span>
        {task.size && <span className="badge">{text.sizes[task.size]}</span>}
        {hasProgress ? (
          <span className={`badge tone-${tone}`}>
            <Icon name={icon} />
            {text.progress[task.status]}
          </span>
        ) : (
          <ChangeMark itemKey={task.key} />
        )}
      </div>
      <h3>{task.title}</h3>
      <p className="written muted small grow">{task.description}</p>
      <div className="related-groups">
        <Related label={text.module} keys={[`module:${task.module}`]} />
        <Related label={useArtifactStrings().stories} keys={task.stories} />
        <Related label={text.after} keys={task.dependsOn} />
        <Related label={text.followsUp} keys={task.followUpOf ? [task.followUpOf] : []} />
        <Related label={text.followedUpBy} keys={followUps} />
      </div>
      {hasProgress && (
        <footer className="spread">
          <Standing task={task} />
          {mayFinish && (
            <button className="btn btn-small" onClick={startFinishing}>
              {text.markDone}
            </button>
          )}
        </footer>
      )}
      {isFinishing && <FinishTask task={task} onClose={() => setFinishing(false)} />}
    </article>
  );
}

/** Who has the task or finished it, or why nobody can take it. */
function Standing({ task: { status, claim, done } }: { task: Task }) {
  const text = usePlanStrings();
  const { dateTime } = useFormat();
  const actorName = useActorName();
  if (claim)
    return <small>{text.heldUntil(actorName(claim.by, claim.client), dateTime(claim.expiresAt))}</small>;
  if (!done) return status !== 'claimed' && status !== 'done' && <small>{text.standing[status]}</small>;
  return (
    <div className="stack gap-1 small">
      <p className="row wrap gap-2">
        {done.commit && <code title={done.commit}>{done.commit.slice(0, 7)}</code>}
        {done.pullRequest && (
          <a href={done.pullRequest} title={done.pullRequest} target="_blank" rel="noreferrer">
            {text.pullRequest}
          </a>
        )}
        <small>
          {actorName(done.by, done.client)} · {dateTime(done.at)}
        </small>
      </p>
      {done.note && <blockquote className="written muted">{done.note}</blockquote>}
    </div>
  );
}
