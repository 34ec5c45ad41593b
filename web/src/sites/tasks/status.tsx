import './tasks.css';
import { lookUp } from '../../i18n/strings';
import { useFailureStrings } from '../../session/conversation/failure-strings';
import { Icon } from '../../ui/icon';
import type { Task } from '../api';
import { useProblemStrings } from '../problem-strings';
import { useTaskStrings } from './strings';

const tones: Record<Task['status'], string> = {
  queued: 'neutral',
  running: 'accent',
  awaiting_review: 'warning',
  published: 'success',
  failed: 'danger',
  cancelled: 'neutral',
  reverted: 'neutral',
};

export function TaskStatus({ task: { status, step } }: { task: Task }) {
  const text = useTaskStrings();
  return (
    <span className={`badge task-status tone-${tones[status]}`} data-status={status} role="status">
      {step ? `${text.steps[step]}…` : text.statuses[status]}
    </span>
  );
}

export function TaskFailure({ task: { status, reason = '', message } }: { task: Task }) {
  const ofSites = useProblemStrings().reasons;
  const ofAgents = useFailureStrings().reasons;
  if (status !== 'failed') return null;
  const known = lookUp(ofSites, reason) ?? lookUp(ofAgents, reason);
  return (
    <div className="notice tone-danger small">
      <Icon name="alert" />
      <div className="stack gap-1 grow">
        {known && <strong>{known}</strong>}
        <p lang="en">{message}</p>
      </div>
    </div>
  );
}

export function OwnerNote({ task: { ownerNote } }: { task: Task }) {
  const text = useTaskStrings();
  if (!ownerNote) return null;
  return (
    <div className="notice tone-warning small">
      <Icon name="info" />
      <div className="stack gap-1 grow">
        <strong>{text.ownerNote}</strong>
        <p>{ownerNote}</p>
      </div>
    </div>
  );
}
