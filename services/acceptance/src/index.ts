import { projectFold, type ServiceDefinition } from '#service';
import { DecisionsController } from './decisions.controller.js';
import { ImplicitAcceptanceDuty } from './implicit-acceptance.duty.js';

export const service: ServiceDefinition = {
  name: 'acceptance',
  fold: projectFold,
  duty: ImplicitAcceptanceDuty,
  controllers: [DecisionsController],
};
