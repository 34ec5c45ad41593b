import { Turns } from '#agent';
import { webDesigner } from '#domain';
import { projectFold, type ServiceDefinition } from '#service';
import { DesignerDuty } from './designer.duty.js';
import { designerFold } from './memory.js';
import { SitesController } from './sites.controller.js';
import { Studio } from './studio.js';

export const service: ServiceDefinition = {
  name: webDesigner.id,
  fold: projectFold,
  siteFold: designerFold,
  duty: DesignerDuty,
  controllers: [SitesController],
  providers: [Studio, Turns],
};
