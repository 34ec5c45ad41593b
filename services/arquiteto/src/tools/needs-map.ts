import type { ToolContext } from '#agent';
import { soleItem } from '#domain';

export const needsMap = ({ project, feature }: ToolContext): string | undefined =>
  soleItem(project, feature, 'map') ? undefined : 'There is no module map yet. Call create_module_map first.';
