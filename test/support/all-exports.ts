import { renderDeliveryPack, renderJiraCsv, renderKiro, renderPrintedPack, renderSpecKit } from '#render';
import type { World } from './world.js';

/** Every file of every format that is rendered from the state, by name. */
export const allExports = ({
  project,
  feature,
}: Pick<World, 'project' | 'feature'>): Record<string, string> => ({
  ...renderDeliveryPack(project, feature),
  ...renderSpecKit(project, feature),
  ...renderKiro(project, feature),
  'pack.html': renderPrintedPack(project, feature),
  'jira.csv': renderJiraCsv(project, feature),
});
