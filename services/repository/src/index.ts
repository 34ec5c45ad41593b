import { projectFold, type ServiceDefinition } from '#service';
import { RepositoryDuty } from './repository.duty.js';

export const service: ServiceDefinition = { name: 'repository', fold: projectFold, duty: RepositoryDuty };
