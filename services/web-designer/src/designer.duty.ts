import { randomUUID } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { Injectable } from '@nestjs/common';
import { setupOf, Turns } from '#agent';
import {
  briefOfScreen,
  eventsAt,
  nextTask,
  type PageHandoff,
  type Project,
  type ProjectEvent,
  queueTask,
  reportPage,
  screensToQueue,
  siteEvents,
  siteNotFound,
  type Task,
  webDesigner,
} from '#domain';
import { Duty, type Job, Projects, Runtime, type ServiceState, Sites } from '#service';
import { packagePath } from '#settings';
import { checkSite } from './check-site.js';
import type { DesignerState } from './memory.js';
import { Studio } from './studio.js';
import { runTask } from './task/pipeline.js';
import { type Crew, designer, TaskRun } from './task/task-run.js';
import { tools } from './tools/index.js';

@Injectable()
export class DesignerDuty extends Duty {
  private readonly crew: Crew;

  constructor(
    private readonly projects: Projects,
    private readonly studio: Studio,
    sites: Sites<DesignerState>,
    runtime: Runtime,
    turns: Turns,
  ) {
    super();
    const identity = readFileSync(packagePath('services', webDesigner.id, 'identity.md'), 'utf8');
    const setup = setupOf({ identity, tools }, runtime.settings.modelOf(webDesigner.id));
    this.crew = { runtime, sites, turns, setup, browser: studio.browser };
  }

  override takeOver(signal: AbortSignal): Promise<void> {
    return this.studio.takeOver(signal);
  }

  concerns(event: ProjectEvent): boolean {
    return event.type === 'handoff.accepted' && event.payload.toAgent === webDesigner.id;
  }

  owed({ project }: ServiceState): Job[] {
    return screensToQueue(project).map((handoff) => ({
      id: `screen-${handoff.id}`,
      run: (signal) => this.queueScreen(project, handoff, signal),
    }));
  }

  /** The head of the queue, the results that sessions wait for, and a check once the queue has drained. */
  override owedToSite(state: DesignerState): Job[] {
    const { site } = state;
    const engine = this.studio.engineOf(site.id);
    const task = nextTask(site);
    // Its ticket stays on the queue, for when the site is declared again.
    if (!engine) return task ? [{ id: task.queued.eventId, run: () => Promise.resolve() }] : [];

    const jobs: Job[] = Object.values(site.tasks)
      .filter((task) => task.origin === 'handoff' && task.published && !task.reported)
      .map((task) => ({
        id: `report-${task.queued.eventId}`,
        run: (signal) => this.report(site.id, task, signal),
      }));
    if (task) {
      const run = (signal: AbortSignal) =>
        engine.exclusively(async () =>
          runTask(new TaskRun(this.crew, engine, task, await this.crew.sites.read(site.id), signal)),
        );
      jobs.push({ id: task.queued.eventId, run });
    } else if (site.qa.due) {
      jobs.push({
        id: `check-${site.id}-${site.seq}`,
        run: (signal) => checkSite(state, engine, this.crew, signal),
      });
    }
    return jobs;
  }

  /** The task takes the handoff's id, so a crash between the two commits cannot queue it twice. */
  private async queueScreen(project: Project, handoff: PageHandoff, signal: AbortSignal): Promise<void> {
    const { id: handoffId, page } = handoff;
    const { brief, links } = briefOfScreen(project, handoff);
    const site = this.studio.engineOf(page.siteId)?.site;
    let refusal = siteNotFound(this.crew.runtime.settings.sites.map(({ id }) => id)).refusal;
    if (site) {
      await this.crew.sites.commit(
        site.id,
        (state) => {
          const decision = queueTask(
            state.site,
            { origin: 'handoff', review: site.mode === 'review', request: brief },
            designer,
            handoffId,
          );
          refusal = decision.refusal;
          return decision.events;
        },
        signal,
      );
    }
    const event = eventsAt(designer, handoff);
    const outcome = refusal
      ? event('agent.error', { origin: 'policy', reason: refusal.code, message: refusal.detail, handoffId })
      : event('page.queued', { handoffId, siteId: page.siteId, links });
    await this.projects.commit(
      project.id,
      (latest) => (screensToQueue(latest.project).some(({ id }) => id === handoffId) ? [outcome] : []),
      signal,
    );
  }

  private async report(
    siteId: string,
    { id, request, published, committed, work }: Task,
    signal: AbortSignal,
  ): Promise<void> {
    const screen = request.kind === 'brief' ? request.screen : undefined;
    if (!screen || !published || !committed) return;
    // Until the project has recorded what was sent, the ticket stays, and comes back.
    if (!(await this.projects.read(screen.projectId)).project.handoffs[screen.handoffId]?.sentWith) return;

    const result = { path: published.path, commit: committed.commit, summary: work?.summary ?? '' };
    await this.projects.commit(
      screen.projectId,
      ({ project }) => reportPage(project, screen.handoffId, result, randomUUID),
      signal,
    );
    await this.crew.sites.commit(
      siteId,
      ({ site }) => (site.tasks[id]?.reported ? [] : [siteEvents(designer, id)('task.reported', {})]),
      signal,
    );
  }
}
