import type { SitePayload, Task } from '#domain';
import { type Built, inspectBuild } from '#site';
import { findPage } from '../pages.js';
import type { TaskRun } from './task-run.js';

/** What a row shows of a change: its page, its diff, and that page before and after. */
export async function evidenceOf(
  task: Task,
  before: Built | undefined,
  after: Built,
  commit: string | undefined,
  run: TaskRun,
): Promise<SitePayload<'task.published'>> {
  const { repository } = await run.engine.parts();
  const path = await pageOf(task, before, after, run);
  const picture = async (built: Built | undefined) => {
    const screenshot = built && (await run.crew.browser.screenshot(built.directory, path));
    return screenshot && run.keep('jpg', screenshot);
  };
  const [diff, pictureBefore, pictureAfter] = await Promise.all([
    commit &&
      repository
        .parentOf(commit)
        .then(async (parent) => run.keep('diff', await repository.diff(parent, commit))),
    picture(before),
    picture(after),
  ]);
  return { path, diff, before: pictureBefore, after: pictureAfter };
}

/** The page that was asked for, else one that the change added, else the home page. */
async function pageOf(
  { request }: Task,
  before: Built | undefined,
  after: Built,
  run: TaskRun,
): Promise<string> {
  const { pages } = await inspectBuild(after.directory);
  const undone =
    request.kind === 'revert' ? run.state.site.tasks[request.taskId]?.published?.path : undefined;
  const asked =
    request.kind === 'brief' && request.page !== 'new' && request.page !== '*' ? request.page : undone;
  const found = asked === undefined ? undefined : findPage(asked, pages);
  if (found !== undefined || !before || (request.kind === 'brief' && request.page === '*'))
    return found ?? '/';

  const old = new Set((await inspectBuild(before.directory)).pages);
  const changelog = findPage(run.site.changelog, pages);
  return pages.find((page) => !old.has(page) && page !== changelog) ?? '/';
}
