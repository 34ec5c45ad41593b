import type { CSSProperties } from 'react';
import type { Feature } from '../api/types';
import { useFormat } from '../i18n/format';
import { useFeatureStrings } from './strings';

export function TaskMeter({ tasks: { done, total } }: Pick<Feature, 'tasks'>) {
  const text = useFeatureStrings();
  const { number } = useFormat();
  if (total === 0) return <small className="task-meter">{text.noTasks}</small>;
  return (
    <div className="stack gap-1 task-meter">
      <small>{text.tasksDone(number(done), number(total))}</small>
      <div
        className="progress tone-success"
        style={{ '--value': `${(100 * done) / total}%` } as CSSProperties}
      />
    </div>
  );
}
