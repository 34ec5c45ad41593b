import { Link } from 'wouter';
import { useAddress } from '../../artifacts/shared/address';
import { Empty, Loaded } from '../../ui/states';
import { type Site, useTasks } from '../api';
import { useTaskStrings } from './strings';
import { TaskCard } from './task-card';

export function Queue({ site }: { site: Site }) {
  const text = useTaskStrings();
  const address = useAddress();
  const before = address.get('before');
  return (
    <section id="queue" className="stack gap-3" aria-label={text.queue}>
      <h2>{text.queue}</h2>
      <Loaded query={useTasks(site.id, before)}>
        {({ tasks, more }) => (
          <>
            {tasks.length === 0 && (
              <Empty icon="image" title={text.empty}>
                {text.emptyHint}
              </Empty>
            )}
            {tasks.toReversed().map((task) => (
              <TaskCard key={task.id} site={site} task={task} />
            ))}
            {more && (
              <Link className="btn" href={address.hrefWith({ before: tasks[0]?.id })}>
                {text.older}
              </Link>
            )}
          </>
        )}
      </Loaded>
      {before && (
        <Link className="btn btn-ghost" href={address.hrefWith({ before: undefined })}>
          {text.newest}
        </Link>
      )}
    </section>
  );
}
