import type { Feature, Project } from '#domain';
import { renderPrototype } from '../prototype/index.js';
import { agentsGuide } from './files/agents-guide.js';
import { architecture } from './files/architecture.js';
import { backlog } from './files/backlog.js';
import { brief } from './files/brief.js';
import { decisions } from './files/decisions.js';
import { executionPlan } from './files/execution-plan.js';
import { readme } from './files/readme.js';
import { rules } from './files/rules.js';
import { trace } from './files/trace.js';
import { type Block, md } from './markdown.js';
import { gatherPack, type Pack } from './pack.js';
import { page } from './page.js';
import { prototypeView } from './prototype-view.js';
import type { Words } from './words/index.js';

type PageName = Exclude<keyof Words['files'], 'prototype.html'>;

const pages: [PageName, (pack: Pack) => Block][] = [
  ['README.md', readme],
  ['brief.md', brief],
  ['rules.md', rules],
  ['backlog.md', backlog],
  ['architecture.md', architecture],
  ['decisions.md', decisions],
  ['execution-plan.md', executionPlan],
  ['trace.md', trace],
  ['AGENTS.md', agentsGuide],
];

/** File name → content. Every Markdown file is always there; `prototype.html` only once there is a prototype. */
export function packFiles(pack: Pack): Record<string, string> {
  const titleOf = (name: PageName) => {
    const [subject] = pack.words.files[name];
    return name === 'AGENTS.md' ? subject : md`${subject}: ${pack.title}`;
  };
  const files = Object.fromEntries(
    pages.map(([name, write]) => [name, page(pack, titleOf(name), write(pack))]),
  );
  const prototype = prototypeView(pack.project, pack.feature);
  return prototype ? { ...files, 'prototype.html': renderPrototype(prototype) } : files;
}

export const renderDeliveryPack = (project: Project, feature: Feature): Record<string, string> =>
  packFiles(gatherPack(project, feature));
