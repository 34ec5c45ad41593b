import { Logger } from '@nestjs/common';
import { failures } from '#agent';
import { listed, previewedTrees, type Task, webDesigner } from '#domain';
import { LogUnavailable } from '#log';
import { SiteFailure, WorkspaceRefusal } from '#site';
import { design } from './design.js';
import { passGate } from './gate.js';
import { prepare } from './prepare.js';
import { publish } from './publish.js';
import type { TaskRun } from './task-run.js';

/** The change itself is at fault, so a retry starts again. */
const faultsOfTheChange = [
  'conflict',
  'no_change',
  'build_failed',
  'broken_link',
  'hook_refused',
  'cannot_write',
];
/** The machine or the remote is at fault, so the failure's origin is `infra`. */
const outages = ['publish_failed', 'remote_unreachable', 'install_failed', 'no_sandbox', 'git_missing'];
const mostPasses = 25;

/** Takes a task from wherever the log left it. Each step records its result, and is safe to repeat. */
export async function runTask(run: TaskRun): Promise<void> {
  try {
    for (let task = run.taskIn(), passes = 0; task && !run.signal.aborted; task = run.taskIn()) {
      if (++passes > mostPasses)
        throw new SiteFailure(
          'conflict',
          'The branch kept moving during the build. Retry when it is quieter.',
        );
      await nextStep(task, run);
    }
  } catch (error) {
    if (error instanceof LogUnavailable) throw error;
    if (!run.signal.aborted) await fail(run, error);
  }
  const parts = await run.engine.parts().catch(() => undefined);
  await parts?.builder.prune(previewedTrees(run.state.site));
}

function nextStep(task: Task, run: TaskRun): Promise<unknown> {
  const { status, request, committed, turnFailure, work } = task;
  if (status === 'queued') return start(task, run);
  if (committed || request.kind === 'rebuild') return publish(task, run);
  if (turnFailure)
    return run.record(
      run.event('task.failed', { ...turnFailure, keepsWork: turnFailure.reason !== 'refusal' }),
    );
  if (!work) return prepare(task, run);
  if (request.kind === 'brief' && work.summary === undefined) return design(task, request, work, run);
  return passGate(task, work, run);
}

/** The guard spares a model call whose result could not land. Work that is finished has none to spare. */
async function start({ request, work }: Task, run: TaskRun): Promise<void> {
  const { repository } = await run.engine.parts();
  const dirty =
    request.kind === 'rebuild' || work?.summary !== undefined ? [] : await repository.dirtyFiles();
  if (dirty.length > 0) {
    throw new SiteFailure(
      'dirty_tree',
      `The site has uncommitted changes: ${listed(dirty, 20)}. Commit or stash them, then retry.`,
    );
  }
  await run.record(run.event('task.started', {}));
}

async function fail(run: TaskRun, thrown: unknown): Promise<void> {
  const remedy = 'Check "media" and "collections" in the site\'s entry against its .gitignore, then retry.';
  const error =
    thrown instanceof WorkspaceRefusal
      ? new SiteFailure('cannot_write', `${thrown.message} ${remedy}`)
      : thrown;
  if (!(error instanceof SiteFailure)) {
    new Logger(webDesigner.id).error(error);
    await run.record(run.event('task.failed', { ...failures.bug(error), keepsWork: true }));
    return;
  }
  const { reason, message } = error;
  const task = run.taskIn();
  const log = error.log ? await run.keep('log', error.log) : undefined;
  const unpushed = reason === 'publish_failed' && !task?.committed ? task?.candidates.at(-1) : undefined;
  const origin = outages.includes(reason) ? 'infra' : 'policy';
  const keepsWork = run.isLanding || !faultsOfTheChange.includes(reason);
  await run.record(run.event('task.failed', { origin, keepsWork, reason, message, log, commit: unpushed }));
}
