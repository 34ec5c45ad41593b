import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { CodebaseFailure, gitSaid } from '#codebase';
import { type Action, type EventMaker, type Failure, featureOf, type NewEvent, type Project } from '#domain';
import { deliveredFiles, packDirectory } from '#render';
import type { Codebase } from '#settings';
import { CodebaseDeliveries } from './codebase/codebase-deliveries.js';
import type { Delivery } from './journal.js';
import { ProjectRepository } from './project-repository.js';

export function gitFailure(reason: string, error: unknown, remedy: string): Failure {
  if (error instanceof CodebaseFailure) return error.failure;
  const { stderr, message } = error as Error & { stderr?: string };
  const said = gitSaid(stderr?.trim() ? stderr : message);
  return { origin: 'infra', reason, message: `The git repository could not be written (${said}). ${remedy}` };
}

/** Commits an approved pack to the project's own repository, after the codebase that its card named. */
export class Deliveries {
  private readonly codebases: CodebaseDeliveries;

  constructor(
    private readonly volume: string,
    codebases: Codebase[],
  ) {
    this.codebases = new CodebaseDeliveries(codebases, join(volume, 'codebases'));
  }

  provision(project: Project): Promise<void> {
    return new ProjectRepository(join(this.volume, project.id)).provision();
  }

  /** `approved` is the project as the person approved it. The last event is the action's outcome. */
  async deliver(project: Project, approved: Project, action: Action, event: EventMaker): Promise<NewEvent[]> {
    const { id: actionId, destination } = action;
    const events: NewEvent[] = [];
    const packAt = (directory: string): Delivery => {
      const feature = { ...featureOf(approved, action), directory };
      const files = Object.entries(deliveredFiles(approved, feature));
      return {
        files: Object.fromEntries(files.map(([name, content]) => [`${directory}/${name}`, content])),
        written: project.repository.files,
        subject: `Deliver the approved plan for ${feature.name}`,
      };
    };
    try {
      const feature = featureOf(project, action);
      // The project may have moved to another codebase since the plan was proposed.
      const numbered =
        destination?.codebase === project.repository.codebase?.id
          ? feature
          : { ...feature, directory: undefined };
      const onBranch = destination && (await this.codebases.deliver(destination, numbered, packAt));
      if (onBranch)
        events.push(
          event('codebase.delivered', { actionId, codebase: destination.codebase, ...onBranch.delivery }),
        );

      const directory = onBranch?.delivery.directory ?? packDirectory(feature);
      const own = await this.toOwnRepository(project, packAt(directory));
      if (onBranch?.pushError) throw onBranch.pushError;
      const commit = onBranch?.delivery.commit ?? own.commit;
      events.push(
        event('proposed_action.executed', {
          actionId,
          directory,
          commit,
          files: own.files,
          kept: (onBranch ?? own).kept,
        }),
      );
    } catch (error) {
      const failure = gitFailure('delivery_failed', error, 'Mend that, then approve the plan again.');
      events.push(event('proposed_action.failed', { actionId, ...failure }));
    }
    return events;
  }

  private async toOwnRepository({ id }: Project, delivery: Delivery) {
    const path = join(this.volume, id);
    // In a repository that was removed, a missing file is not one that someone chose to delete.
    const written = existsSync(join(path, '.git')) ? delivery.written : {};
    const repository = new ProjectRepository(path);
    await repository.provision();
    return repository.deliver({ ...delivery, written });
  }
}
