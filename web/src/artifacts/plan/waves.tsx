import { useMemo } from 'react';
import { Link } from 'wouter';
import { TaskMeter } from '../../features/task-meter';
import { useMayWrite } from '../../people/me';
import { useProjectScope } from '../../shell/project-scope';
import { Icon } from '../../ui/icon';
import { useAddress } from '../shared/address';
import { Choices, NothingMatches, SearchField, useSearchMatch } from '../shared/filters';
import { Pager, usePage } from '../shared/paging';
import { useArtifactStrings } from '../shared/strings';
import type { Task } from './queries';
import { usePlanStrings } from './strings';
import { TaskCard } from './task-card';

const views = ['all', 'ready', 'claimed', 'blocked', 'outdated', 'unapproved', 'done'] as const;

interface Props {
  waves: string[][];
  tasks: Task[];
  /** Some version of the plan has been approved, so its tasks have progress. */
  isApproved: boolean;
}

export function Waves({ waves, tasks, isApproved }: Props) {
  const text = usePlanStrings();
  const address = useAddress();
  const [view, chosen] = [address.oneOf('show', views), address.get('item')];
  const matches = useSearchMatch();
  const waveOf = useMemo(
    () => new Map(waves.flatMap((keys, wave) => keys.map((key) => [key, wave]))),
    [waves],
  );
  const followUps = useMemo(() => Map.groupBy(tasks, ({ followUpOf }) => followUpOf), [tasks]);

  // The chosen task stays in view when its status moves on.
  const shown = tasks.filter(
    ({ key, status, title, description, module, claim }) =>
      key === chosen ||
      ((view === 'all' || status === view) && matches(key, title, description, module, claim?.client ?? '')),
  );
  const page = usePage(shown, ({ key }) => key === chosen);
  return (
    <section className="stack">
      {isApproved && <Progress tasks={tasks} />}
      <div className="list-tools">
        {isApproved && <Statuses tasks={tasks} current={view} />}
        <SearchField label={text.search} />
      </div>
      {shown.length === 0 && <NothingMatches />}
      <ol className="waves">
        {[...Map.groupBy(page.items, ({ key }) => waveOf.get(key) ?? waves.length)].map(([wave, ofWave]) => (
          <li key={wave}>
            <header className="row gap-2">
              <h2 className="item-title">{text.wave(wave + 1)}</h2>
              <small>{text.sideBySide(waves[wave]?.length ?? ofWave.length)}</small>
            </header>
            <div className="grid">
              {ofWave.map((task) => (
                <TaskCard
                  key={task.key}
                  task={task}
                  followUps={followUps.get(task.key)?.map(({ key }) => key) ?? []}
                  hasProgress={isApproved}
                />
              ))}
            </div>
          </li>
        ))}
      </ol>
      <Pager page={page} />
    </section>
  );
}

function Progress({ tasks }: { tasks: Task[] }) {
  const text = usePlanStrings();
  const { pathTo } = useProjectScope();
  const isUntouched = !tasks.some(({ claim, done }) => claim ?? done);
  return (
    <div className="row wrap plan-progress">
      <TaskMeter tasks={{ total: tasks.length, done: tasks.filter(({ done }) => done).length }} />
      {useMayWrite() && isUntouched && (
        <Link className="btn btn-primary btn-small" href={pathTo('plan/agent')}>
          <Icon name="code" />
          {text.handOver}
        </Link>
      )}
    </div>
  );
}

function Statuses({ tasks, current }: { tasks: Task[]; current: (typeof views)[number] }) {
  const text = usePlanStrings();
  const { all, show } = useArtifactStrings();
  const byStatus = Map.groupBy(tasks, ({ status }) => status);
  const options = views
    .map((value) =>
      value === 'all'
        ? { value, label: all, count: tasks.length }
        : { value, label: text.progress[value], count: byStatus.get(value)?.length ?? 0 },
    )
    .filter(({ value, count }) => count > 0 || value === current || value === 'all');
  return <Choices name="show" label={show} current={current} options={options} />;
}
