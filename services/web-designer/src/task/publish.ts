import type { Task } from '#domain';
import { SiteFailure } from '#site';
import { evidenceOf } from './evidence.js';
import type { TaskRun } from './task-run.js';

/** Makes a commit that has landed the live site, and runs the site's deploy command. */
export async function publish(task: Task, run: TaskRun): Promise<void> {
  const { repository, builder } = await run.engine.parts();
  const commit = task.committed?.commit;
  // On a retry, later tasks may have been published meanwhile, and must stay so.
  const isLatest =
    commit !== undefined && !Object.values(run.state.site.tasks).some((other) => isAfter(other, task));
  const built = await builder
    .build(await repository.treeOf(isLatest ? commit : await repository.tip()), run.signal)
    .catch((error: unknown) => {
      throw commit && error instanceof SiteFailure
        ? new SiteFailure('publish_failed', error.message, error.log)
        : error;
    });

  const live = await builder.live();
  await builder.goLive(built);
  await builder.deploy(built, run.signal);

  const evidence = await evidenceOf(task, live?.tree === built.tree ? undefined : live, built, commit, run);
  await run.record(run.event('task.published', evidence));
  const inReview = Object.values(run.state.site.tasks).filter(({ status }) => status === 'awaiting_review');
  await builder.prune(inReview.flatMap(({ reviewed }) => reviewed?.tree ?? []));
}

const isAfter = (other: Task, task: Task) => (other.changedSiteSeq ?? 0) > (task.changedSiteSeq ?? 0);
