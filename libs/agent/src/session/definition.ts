import { readFileSync } from 'node:fs';
import { packagePath } from '#settings';
import type { Tool } from '../tools/tool.js';

/** All that makes one agent differ from another, beside its line in the flow. */
export interface AgentDefinition {
  id: string;
  /** The system prompt. It is the same in every project, so that they share its cache entry. */
  identity: string;
  tools: Tool[];
  /** What code tells the agent when it is activated. */
  kickoff?: string;
  /** What code tells it when a turn that owes an artifact ends without one. */
  reminder?: string;
  /** It is shown screens as markup; others get what a person would read on them. */
  readsMarkup?: boolean;
  /** It quotes people, so its service keeps their words. */
  quotesPeople?: boolean;
  /** Where the project names a codebase, it also gets the tools that read files. */
  readsCodebase?: boolean;
}

export const readIdentity = (agent: string, ...appendices: string[]): string =>
  [
    readFileSync(packagePath('services', agent, 'identity.md'), 'utf8'),
    readFileSync(packagePath('libs', 'agent', 'conduct.md'), 'utf8'),
    ...appendices,
  ].join('\n');

export const canReadItems = ({ tools }: AgentDefinition): boolean =>
  tools.some(({ name }) => name === 'read_items');
