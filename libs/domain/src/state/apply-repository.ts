import type { ProjectEvent } from '../events/catalogue.js';
import type { Project } from './project.js';

export interface Repository {
  provisioned: boolean;
  requestedBy?: string;
  /** The digest of each file as it was last delivered. */
  files: Record<string, string>;
}

export function applyToRepository({ repository }: Project, event: ProjectEvent): void {
  switch (event.type) {
    case 'repository.provisioned':
      repository.provisioned = true;
      delete repository.requestedBy;
      break;
    case 'agent.error':
      if (event.payload.reason === 'provision_failed') delete repository.requestedBy;
      break;
    case 'proposed_action.executed':
      Object.assign(repository.files, event.payload.files);
      break;
    default:
  }
}
