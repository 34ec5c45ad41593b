import type { z } from 'zod';
import type { RequestKey } from '../commands.js';
import { refuse } from '../decision.js';
import { listed } from '../text.js';
import type { pickedElement } from './events.js';

/** The commands that the web designer answers, by name, with their own fields. */
export interface SiteCommands {
  brief: { page: string; instructions: string; draft?: string; images?: string[]; videos?: string[] };
  console: { page: string; instructions: string; element?: z.infer<typeof pickedElement> };
  entry: { collection: string; values: Record<string, unknown> };
  rebuild: object;
  'cancel-task': { taskId: string };
  'retry-task': { taskId: string };
  'revert-task': { taskId: string };
  'approve-task': { taskId: string; revision?: number };
  'revise-task': { taskId: string; instructions: string };
  check: object;
  dispatch: { findings: string[]; instructions: string };
}

export interface SiteEnvelope {
  siteId: string;
  personId: string;
  requestKey?: RequestKey;
}

export type SiteCommand<Name extends keyof SiteCommands> = SiteEnvelope & SiteCommands[Name];

export const siteNotFound = (ids: string[]) =>
  refuse(
    'site_not_found',
    `There is no such site; declared: ${listed(ids)}. Add one with "mutirao site add", then restart.`,
  );
