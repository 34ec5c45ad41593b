import type { Task } from '#domain';
import { SiteFailure } from '#site';
import { evidenceOf } from './evidence.js';
import type { TaskRun } from './task-run.js';

/** Makes a commit that has landed the live site, and runs the site's deploy command. */
export async function publish(task: Task, run: TaskRun): Promise<void> {
  const { repository, builder } = await run.engine.parts();
  const commit = task.committed?.commit;
  const live = await builder.live();
  // After a retry or a restart the branch may have moved on, and what came since must stay live.
  const tree = await repository.treeOf(
    commit !== undefined && run.isLanding ? commit : await repository.tip(),
  );
  const build = () =>
    builder.build(tree, run.signal, { afresh: commit === undefined }).catch((error: unknown) => {
      throw commit && error instanceof SiteFailure
        ? new SiteFailure('publish_failed', error.message, error.log)
        : error;
    });
  const built = commit !== undefined && live?.tree === tree ? live : await build();

  await builder.goLive(built);
  await builder.deploy(built, run.signal);

  // After a retry or a restart the change is live already, so what it replaced is built again to compare with.
  const earlier = async () =>
    commit === undefined
      ? undefined
      : builder
          .build(await repository.treeOf(await repository.parentOf(commit)), run.signal)
          .catch(() => undefined);
  const before = live?.directory === built.directory ? await earlier() : live;
  const evidence = await evidenceOf(task, before, built, commit, run);
  await run.record(run.event('task.published', evidence));
}
