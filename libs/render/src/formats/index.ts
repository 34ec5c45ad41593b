import type { Feature, Project } from '#domain';
import { packDirectory, packName } from '../pack/pack-directory.js';
import { gatherPack } from '../pack/pack.js';
import { packFiles } from '../pack/render-delivery-pack.js';
import { kiroFiles } from './kiro.js';
import { specKitFiles } from './spec-kit.js';

export { renderJiraCsv } from './jira.js';
export { PRINTED_PACK_POLICY, renderPrintedPack } from './printed/render-printed-pack.js';

type Files = Record<string, string>;

const under = (directory: string, files: Files): Files =>
  Object.fromEntries(Object.entries(files).map(([name, content]) => [`${directory}/${name}`, content]));

/** What an approved plan commits, by name within `packDirectory(feature)`. */
export function deliveredFiles(project: Project, feature: Feature): Files {
  const pack = gatherPack(project, feature);
  return { ...packFiles(pack), ...specKitFiles(pack) };
}

/** By path from the root of a repository. */
export const renderSpecKit = (project: Project, feature: Feature): Files =>
  under(packDirectory(feature), specKitFiles(gatherPack(project, feature)));

/** By path from the root of a repository. */
export const renderKiro = (project: Project, feature: Feature): Files =>
  under(`.kiro/specs/${packName(feature)}`, kiroFiles(gatherPack(project, feature)));
