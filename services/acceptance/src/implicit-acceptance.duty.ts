import { randomUUID } from 'node:crypto';
import { Injectable } from '@nestjs/common';
import {
  acceptImplicitly,
  failImplicitly,
  type Handoff,
  offersAwaitingTheRule,
  type ProjectEvent,
} from '#domain';
import { LogUnavailable } from '#log';
import { Duty, type Job, Projects, Runtime, type ServiceState } from '#service';

@Injectable()
export class ImplicitAcceptanceDuty extends Duty {
  constructor(
    private readonly projects: Projects,
    private readonly runtime: Runtime,
  ) {
    super();
  }

  concerns(event: ProjectEvent): boolean {
    return event.type === 'handoff.offered';
  }

  owed({ project }: ServiceState): Job[] {
    return offersAwaitingTheRule(project).map(({ offer }) => ({
      id: offer.id,
      run: (signal) => this.accept(project.id, offer, signal),
    }));
  }

  private async accept(projectId: string, offer: Handoff, signal: AbortSignal): Promise<void> {
    const { roster } = this.runtime.settings;
    try {
      await this.projects.commit(
        projectId,
        ({ project }) => acceptImplicitly(project, offer.id, roster, randomUUID).events,
        signal,
      );
    } catch (error) {
      if (error instanceof LogUnavailable) throw error;
      const message = `The offer could not be accepted by itself (${String(error)}). Accept it from its card.`;
      await this.projects.commit(
        projectId,
        () => failImplicitly(offer, { origin: 'code', reason: 'internal_error', message }, randomUUID).events,
      );
    }
  }
}
