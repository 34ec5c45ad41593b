import { randomUUID } from 'node:crypto';
import { emptyTranscript, failures, type Stage } from '#agent';
import {
  type Brief,
  listed,
  type NewSiteEvent,
  spentOnDay,
  type Task,
  toMicros,
  webDesigner,
  type Work,
} from '#domain';
import { inspectBuild, SiteFailure, type Workspace, WorkspaceRefusal } from '#site';
import type { DesignerState } from '../memory.js';
import { findPage } from '../pages.js';
import { runCalls } from '../tools/run-calls.js';
import type { Content } from '../tools/tool.js';
import { imageBlock, withImages } from './images.js';
import { readOpening } from './opening.js';
import type { TaskRun } from './task-run.js';

type TaskStage = Stage<DesignerState, NewSiteEvent>;

/** One turn of the model on a task's files: its brief, a repair, or a follow-up. */
export async function design(task: Task, brief: Brief, work: Work, run: TaskRun): Promise<void> {
  const { site, event, crew } = run;
  const turnId = task.turn?.id ?? randomUUID();
  if (!task.turn && !(await run.record(event('turn.started', { agent: webDesigner.id, turnId })))) return;

  const { repository } = await run.engine.parts();
  const workspace = await repository.workspace(work.tree);
  const opening = await readOpening(site, task, brief, workspace);
  let changed = await repository.changedFiles(work.startTree, work.tree);
  let { tree: recorded } = work;

  const stage: TaskStage = {
    agent: webDesigner.id,
    cap: webDesigner.cap,
    reminder:
      'The task ends only with finish. Make the change and call it, or call it to say why you cannot.',
    scripted: site.scripted === true,
    turnIn: (state) => (run.taskIn(state)?.turn?.id === turnId ? run.taskIn(state)?.turn : undefined),
    transcriptIn: ({ transcripts }) => transcripts[task.id] ?? emptyTranscript,
    overBudget: (state) =>
      failures.budget('This task', run.taskIn(state)?.attemptMicros ?? 0, toMicros(site.budgetUsd.task)) ??
      failures.budget(
        'Today the site',
        spentOnDay(state.site, new Date().toISOString()),
        toMicros(site.budgetUsd.day),
      ),
    opening: (_, transcript) => ({ blocks: opening(transcript.messages.length === 0, changed), seen: {} }),
    async runCalls(calls) {
      const finished: NewSiteEvent[] = [];
      const outcome = await runCalls(calls, {
        workspace,
        preview: (page, phone) => preview(page, workspace, run, phone),
        finish: (report) => finished.push(event('task.finished', report)),
      });
      const tree = await workspace.tree();
      const edited = tree === recorded ? [] : [event('task.edited', { tree })];
      if (tree !== recorded && !outcome.endsTurn)
        changed = await repository.changedFiles(work.startTree, tree);
      recorded = tree;
      return () => ({ ...outcome, events: [...edited, ...finished], seen: {} });
    },
    event: event as TaskStage['event'],
    commit: (decide) => run.commit(decide),
    resolve: withImages((file) => run.fetch(file)),
  };
  await crew.turns.run(run.state, stage, crew.setup, run.signal);
}

async function preview(asked: string, workspace: Workspace, run: TaskRun, phone?: boolean): Promise<Content> {
  const { builder } = await run.engine.parts();
  const { directory } = await builder.build(await workspace.tree(), run.signal).catch((error: unknown) => {
    if (run.signal.aborted) throw new WorkspaceRefusal('The build was interrupted. Preview again.');
    throw error instanceof SiteFailure
      ? new WorkspaceRefusal(`${error.message}\n${error.log?.slice(-8_000) ?? ''}`)
      : error;
  });
  const { pages, findings } = await inspectBuild(directory);
  const page = findPage(asked, pages);
  if (page === undefined)
    throw new WorkspaceRefusal(`The site builds, but has no page "${asked}". It has ${listed(pages)}.`);

  const faults = findings.filter((finding) => finding.page === page).map(({ detail }) => detail);
  const text = `The site builds. Faults found on ${page}: ${listed(faults, 30)}`;
  const screenshot = await run.crew.browser.screenshot(directory, page, { phone });
  if (!screenshot) return `${text}\nNo screenshot can be taken here.`;
  return [{ type: 'text', text }, imageBlock(await run.keep('jpg', screenshot))];
}
