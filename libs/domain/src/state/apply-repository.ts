import type { ProjectEvent } from '../events/catalogue.js';
import type { CodebaseDelivery } from '../events/repository.js';
import type { Project } from './project.js';

export interface Repository {
  provisioned: boolean;
  requestedBy?: string;
  /** The digest of each file as it was last delivered. */
  files: Record<string, string>;
  codebase?: {
    id: string;
    /** By feature: the commit that its agents read. */
    pins: Record<string, string>;
    /** By feature: the latest. */
    deliveries: Record<string, CodebaseDelivery>;
  };
}

export function applyToRepository({ repository, features }: Project, event: ProjectEvent): void {
  const { codebase } = repository;
  const feature = features[event.featureId ?? ''];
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
    case 'codebase.chosen': {
      const id = event.payload.codebase;
      const deliveries = codebase?.id === id ? codebase.deliveries : {};
      repository.codebase = id === null ? undefined : { id, pins: {}, deliveries };
      // A number is free in one codebase only.
      for (const each of Object.values(features)) each.directory = deliveries[each.id]?.directory;
      break;
    }
    case 'codebase.pinned':
      if (feature && codebase?.id === event.payload.codebase)
        codebase.pins[feature.id] = event.payload.commit;
      break;
    case 'codebase.delivered': {
      const { actionId, codebase: id, ...delivery } = event.payload;
      if (!feature || codebase?.id !== id) break;
      codebase.deliveries[feature.id] = delivery;
      feature.directory = delivery.directory;
      break;
    }
    default:
  }
}
