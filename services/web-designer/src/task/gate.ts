import { Access, nameOf } from '#access';
import { listed, type Task, type Work } from '#domain';
import { type Built, inspectBuild, SiteFailure } from '#site';
import { evidenceOf } from './evidence.js';
import type { TaskRun } from './task-run.js';

const mostRepairs = 2;
const designerName = 'Website Designer Agent';

/**
 * Puts the finished change on the branch's tip, builds and checks it, and lands it or asks for review.
 * If it records no progress, the branch moved, and it is run again.
 */
export async function passGate(task: Task, work: Work, run: TaskRun): Promise<unknown> {
  const { repository, builder } = await run.engine.parts();
  const { site, event } = run;
  const committed = (commit: string) =>
    run.record(event('task.committed', { commit, pushed: site.remote !== undefined }));

  const tip = await repository.tip();
  for (const commit of task.candidates) if (await repository.contains(tip, commit)) return committed(commit);

  const { summary = '', approved } = work;
  const merged = await repository.merge({ from: work.base, to: work.tree }, tip);
  const isUntouched = task.request.kind === 'brief' && work.tree === work.startTree;
  if (isUntouched || merged === (await repository.treeOf(tip))) {
    throw new SiteFailure('no_change', `Nothing was published, since the site would not change. ${summary}`);
  }

  const author = task.request.kind === 'brief' ? designerName : await nameOfAsker(task, run);
  const at = new Date(work.at);
  const tree = await repository.withChangelogEntry(merged, { author, summary, at });
  const built = await buildSound(tree, tip, run).catch((error: unknown) => sendBack(error, task, work, run));
  if (!built) return undefined;

  const commit = await repository.commit({
    tree,
    parent: tip,
    author,
    at,
    message: messageOf(task, summary),
  });
  await builder.inCheckout(tree, (directory, sandboxed) => repository.runHooks(commit, directory, sandboxed));

  if (task.review && !approved) {
    const revision = (task.reviewed?.revision ?? 0) + 1;
    // Named by its commit, so that no revision ever needs a forced push.
    const branch =
      site.remote && task.origin !== 'console'
        ? `mutirao/${task.id.slice(0, 8)}-${commit.slice(0, 7)}`
        : undefined;
    if (branch) await repository.pushBranch(commit, branch);
    const evidence = await evidenceOf(task, await builder.live(), built, commit, run);
    return run.record(event('task.review_requested', { ...evidence, revision, tree, branch }));
  }

  if (!(await run.record(event('task.committing', { commit })))) return undefined;
  run.isLanding = true;
  run.isLanding = (await repository.land(commit)) === 'landed';
  return run.isLanding && committed(commit);
}

async function nameOfAsker({ by }: Task, { crew: { runtime } }: TaskRun): Promise<string> {
  const { state } = await Access.of(runtime.log).read();
  return nameOf(state, by.id, runtime.settings.ownerName);
}

/** A link that was broken before is not this change's fault, and does not hold it up. */
async function buildSound(tree: string, tip: string, run: TaskRun): Promise<Built> {
  const { repository, builder } = await run.engine.parts();
  const brokenIn = async ({ directory }: Built) =>
    (await inspectBuild(directory)).findings.filter(
      ({ category }) => category === 'broken_link' || category === 'missing_image',
    );

  const built = await builder.build(tree, run.signal);
  const broken = await brokenIn(built);
  if (broken.length === 0) return built;

  const before = await builder.build(await repository.treeOf(tip), run.signal).then(brokenIn, () => []);
  const known = new Set(before.map(({ subject }) => subject));
  const added = broken
    .filter(({ subject }) => !known.has(subject))
    .map(({ page, subject }) => `${subject} (on ${page})`);
  if (added.length > 0)
    throw new SiteFailure('broken_link', `The change leaves links that lead nowhere: ${listed(added, 20)}.`);
  return built;
}

/** An approved change is that exact change, so the model never touches it again. */
async function sendBack(
  error: unknown,
  { request }: Task,
  { repairs, approved }: Work,
  run: TaskRun,
): Promise<undefined> {
  const isMendable = error instanceof SiteFailure && ['build_failed', 'broken_link'].includes(error.reason);
  if (!isMendable || request.kind !== 'brief' || approved || repairs >= mostRepairs || run.signal.aborted)
    throw error;
  const note = `Your change was not published. ${error.message}\n${error.log?.slice(-8_000) ?? ''}\nMend it, then call finish again.`;
  await run.record(run.event('task.repair_asked', { note }));
  return undefined;
}

function messageOf({ id }: Task, summary: string): string {
  const line = summary.replace(/[\s\p{Cc}]+/gu, ' ').trim();
  const subject =
    line.length > 72
      ? `${line
          .slice(0, 71)
          .replace(/\s+\S*$/, '')
          .toWellFormed()}…`
      : line;
  return [subject, ...(subject === line ? [] : [line]), `Mutirao-Task: ${id}`].join('\n\n');
}
