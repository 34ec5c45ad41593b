import { randomUUID } from 'node:crypto';
import { join } from 'node:path';

import { Injectable, type OnApplicationShutdown } from '@nestjs/common';
import {
  type Action,
  eventsAt,
  evolve,
  noProject,
  type Project,
  type ProjectEvent,
  wholeProject,
} from '#domain';
import { projectSubject, TurnTaking } from '#log';
import { Duty, type Job, ownVolume, Projects, Runtime, type ServiceState } from '#service';
import type { DirectoryLock } from '#settings';
import { Deliveries, gitFailure } from './deliveries.js';

const system = { actor: { kind: 'system', id: 'repository' }, newId: randomUUID } as const;

@Injectable()
export class RepositoryDuty extends Duty implements OnApplicationShutdown {
  private readonly volume: string;
  private readonly deliveries: Deliveries;
  private readonly trees = new TurnTaking();
  private lock?: DirectoryLock;

  constructor(
    private readonly projects: Projects,
    private readonly runtime: Runtime,
  ) {
    super();
    this.volume = join(runtime.settings.dataDir, 'repositories');
    this.deliveries = new Deliveries(this.volume, runtime.settings.codebases);
  }

  override async takeOver(signal: AbortSignal): Promise<void> {
    this.lock = await ownVolume('repository', this.volume, signal);
  }

  async onApplicationShutdown(): Promise<void> {
    await this.lock?.release();
  }

  concerns({ type, actor }: ProjectEvent): boolean {
    return type === 'handoff.accepted' || type === 'proposed_action.approved' || actor.id === system.actor.id;
  }

  /** A project's jobs share a working tree, so they take turns, and deliveries go in the order of approval. */
  owed({ project }: ServiceState): Job[] {
    const job = (id: string, run: Job['run']): Job => ({
      id,
      run: (signal) => this.trees.run(project.id, () => run(signal)),
    });
    const { requestedBy } = project.repository;
    const [next] = Object.values(project.actions)
      .flatMap((action) =>
        action.status === 'approved' && action.approval ? { action, ...action.approval } : [],
      )
      .sort((a, b) => a.seq - b.seq);
    return [
      ...(requestedBy ? [job(requestedBy, (signal) => this.provision(project, signal))] : []),
      ...(next ? [job(next.eventId, (signal) => this.deliver(project, next.action, next.seq, signal))] : []),
    ];
  }

  private async provision(project: Project, signal: AbortSignal): Promise<void> {
    const event = eventsAt(system, wholeProject);
    const outcome = await this.deliveries.provision(project).then(
      () => event('repository.provisioned', {}),
      (error: unknown) =>
        event(
          'agent.error',
          gitFailure('provision_failed', error, 'It is tried again when a plan is approved.'),
        ),
    );
    await this.projects.commit(
      project.id,
      (latest) => (latest.project.repository.requestedBy ? [outcome] : []),
      signal,
    );
  }

  private async deliver(
    project: Project,
    action: Action,
    approvalSeq: number,
    signal: AbortSignal,
  ): Promise<void> {
    const approved = await this.asApproved(project, approvalSeq);
    const events = await this.deliveries.deliver(project, approved, action, eventsAt(system, action));
    const isDelivered = events.at(-1)?.type === 'proposed_action.executed';
    await this.projects.commit(
      project.id,
      ({ project: latest }) => {
        if (latest.actions[action.id]?.status !== 'approved') return [];
        if (!isDelivered || latest.repository.provisioned) return events;
        return [eventsAt(system, wholeProject)('repository.provisioned', {}), ...events];
      },
      signal,
    );
  }

  /** The pack holds what the person approved, not what was written since. */
  private async asApproved(current: Project, seq: number): Promise<Project> {
    if (Object.values(current.items).every((item) => item.seq < seq)) return current;
    let project = noProject;
    for await (const { events } of this.runtime.log.entriesOf<ProjectEvent>(projectSubject(current.id))) {
      project = evolve(project, events);
      if (project.seq >= seq) break;
    }
    return project;
  }
}
