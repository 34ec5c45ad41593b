import { z } from 'zod';
import { finding, type SiteState, spentOnDay, upload } from '#domain';
import { exampleBriefs } from '#example';
import type { Runtime } from '#service';
import type { Site } from '#settings';
import { liveUrl, servedUrl } from '#site';
import { optionalText, view } from '../http/openapi.js';

export const uploadView = view('Upload', upload);

export const siteView = view(
  'Site',
  z.object({
    id: z.string(),
    name: z.string(),
    mode: z.enum(['auto', 'review']),
    url: z.string().describe('Where visitors see it'),
    servedUrl: z.string().describe('The copy that Mutirão serves, which has the console'),
    hasRemote: z.boolean(),
    scripted: z.boolean().describe('The worked example: its model replies come from a script'),
    suggestions: z
      .array(z.object({ page: z.string(), instructions: z.string() }))
      .describe('The briefs that a script answers'),
    collections: z.array(
      z.object({
        id: z.string(),
        label: z.string(),
        fields: z.array(
          z.object({ name: z.string(), label: z.string(), type: z.string(), required: z.boolean() }),
        ),
      }),
    ),
    onQueue: z.int(),
    awaitingReview: z.int(),
    findings: z.int(),
    spentTodayMicros: z.int(),
    spendIsEstimate: z.boolean(),
    budgetUsd: z.object({ task: z.number(), day: z.number() }),
  }),
);
export const siteList = view('SiteList', z.object({ sites: z.array(siteView) }));

export const qaView = view(
  'Qa',
  z.object({
    checking: z.boolean().describe('A check is running, or will once the queue has drained'),
    checkedAt: z.string().optional(),
    failure: optionalText('Why the last check could not be made'),
    omitted: z.int().describe('Findings beyond those listed'),
    findings: z.array(finding.extend({ taskId: optionalText('The task that it was last given to') })),
  }),
);

export function siteViewOf(
  { sitesUrl, settings }: Runtime,
  config: Site,
  state: SiteState,
): z.infer<typeof siteView> {
  const { id, name, mode, budgetUsd, scripted = false } = config;
  const spentTodayMicros = spentOnDay(state, new Date().toISOString());
  const count = (...statuses: string[]) =>
    Object.values(state.tasks).filter(({ status }) => statuses.includes(status)).length;
  return {
    id,
    name,
    mode,
    url: liveUrl(sitesUrl, settings.sites, config, '/'),
    servedUrl: servedUrl(sitesUrl, settings.sites, config, '/'),
    hasRemote: config.remote !== undefined,
    scripted,
    suggestions: scripted ? exampleBriefs : [],
    collections: Object.entries(config.collections).map(([collection, { label, fields, titleField }]) => {
      return {
        id: collection,
        label: label ?? collection,
        fields: Object.entries(fields).map(([field, { type, required, label }]) => ({
          name: field,
          label: label ?? field,
          type,
          required: required || field === titleField,
        })),
      };
    }),
    onQueue: count('queued', 'running'),
    awaitingReview: count('awaiting_review'),
    findings: state.qa.findings.length + state.qa.omitted,
    spentTodayMicros,
    spendIsEstimate: spentTodayMicros > 0 && state.spend.estimated === true,
    budgetUsd,
  };
}

export function qaViewOf({ qa: { due, dispatched, findings, ...rest } }: SiteState): z.infer<typeof qaView> {
  return {
    ...rest,
    checking: due !== undefined,
    findings: findings.map((found) => ({ ...found, taskId: dispatched[found.id] })),
  };
}
