import { randomUUID } from 'node:crypto';
import { existsSync } from 'node:fs';
import { join } from 'node:path';

import { Injectable, type OnApplicationShutdown } from '@nestjs/common';
import {
  type Action,
  eventsAt,
  evolve,
  type Failure,
  featureOf,
  type NewEvent,
  noProject,
  type Project,
  type ProjectEvent,
  wholeProject,
} from '#domain';
import { projectSubject, TurnTaking } from '#log';
import { packDirectory, renderDeliveryPack } from '#render';
import { Duty, type Job, ownVolume, Projects, Runtime, type ServiceState } from '#service';
import type { DirectoryLock } from '#settings';
import { ProjectRepository } from './project-repository.js';

const system = { actor: { kind: 'system', id: 'repository' }, newId: randomUUID } as const;

@Injectable()
export class RepositoryDuty extends Duty implements OnApplicationShutdown {
  private readonly volume: string;
  private readonly trees = new TurnTaking();
  private lock?: DirectoryLock;

  constructor(
    private readonly projects: Projects,
    private readonly runtime: Runtime,
  ) {
    super();
    this.volume = join(runtime.settings.dataDir, 'repositories');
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
    const job = (id: string, run: () => Promise<void>) => ({
      id,
      run: () => this.trees.run(project.id, run),
    });
    const { requestedBy } = project.repository;
    const [next] = Object.values(project.actions)
      .flatMap((action) =>
        action.status === 'approved' && action.approval ? { action, ...action.approval } : [],
      )
      .sort((a, b) => a.seq - b.seq);
    return [
      ...(requestedBy ? [job(requestedBy, () => this.provision(project))] : []),
      ...(next ? [job(next.eventId, () => this.deliver(project, next.action, next.seq))] : []),
    ];
  }

  private async provision(project: Project): Promise<void> {
    const event = eventsAt(system, wholeProject);
    const outcome = await new ProjectRepository(this.pathOf(project)).provision().then(
      () => event('repository.provisioned', {}),
      (error: unknown) =>
        event(
          'agent.error',
          gitFailure('provision_failed', error, 'It is tried again when a plan is approved.'),
        ),
    );
    await this.projects.commit(project.id, (latest) =>
      latest.project.repository.requestedBy ? [outcome] : [],
    );
  }

  private async deliver(project: Project, action: Action, approvalSeq: number): Promise<void> {
    const approved = await this.projectAt(project.id, approvalSeq);
    const event = eventsAt(system, action);
    const events: NewEvent[] = [];
    try {
      const feature = featureOf(approved, action);
      const directory = packDirectory(feature);
      const pack = Object.entries(renderDeliveryPack(approved, feature));
      const path = this.pathOf(project);
      // In a repository that was removed, a missing file is not one that someone chose to delete.
      const written = existsSync(join(path, '.git')) ? project.repository.files : {};

      const repository = new ProjectRepository(path);
      await repository.provision();
      events.push(eventsAt(system, wholeProject)('repository.provisioned', {}));
      const files = Object.fromEntries(pack.map(([name, content]) => [`${directory}/${name}`, content]));
      const delivered = await repository.deliver({
        files,
        written,
        subject: `Deliver the approved plan for ${feature.name}`,
      });
      events.push(event('proposed_action.executed', { actionId: action.id, directory, ...delivered }));
    } catch (error) {
      const failure = gitFailure('delivery_failed', error, 'Mend that, then approve the plan again.');
      events.push(event('proposed_action.failed', { actionId: action.id, ...failure }));
    }
    await this.projects.commit(project.id, (latest) =>
      latest.project.actions[action.id]?.status === 'approved'
        ? events.filter(
            ({ type }) => type !== 'repository.provisioned' || !latest.project.repository.provisioned,
          )
        : [],
    );
  }

  /** The pack holds what the person approved, not what was written since. */
  private async projectAt(projectId: string, seq: number): Promise<Project> {
    let project = noProject;
    for await (const { events } of this.runtime.log.entriesOf<ProjectEvent>(projectSubject(projectId))) {
      project = evolve(project, events);
      if (project.seq >= seq) break;
    }
    return project;
  }

  private pathOf({ id }: Project): string {
    return join(this.volume, id);
  }
}

function gitFailure(reason: string, error: unknown, remedy: string): Failure {
  const { stderr, message } = error as Error & { stderr?: string };
  const said = stderr?.trim() ? stderr.trim() : message;
  return {
    origin: 'infra',
    reason,
    message: `The project's git repository could not be written (${said}). ${remedy}`,
  };
}
