import { z } from 'zod';
import {
  canCancel,
  canRetry,
  canRevert,
  finding,
  type SiteState,
  spentOnDay,
  type Task,
  taskOrigins,
  taskRequest,
  taskStatuses,
  upload,
} from '#domain';
import { exampleBriefs } from '#example';
import type { Runtime } from '#service';
import type { Site } from '#settings';
import { liveUrl, previewUrl, servedUrl } from '#site';
import { view } from '../http/openapi.js';

const optional = (description: string) => z.string().optional().describe(description);

const task = view(
  'Task',
  z.object({
    id: z.string(),
    status: z.enum(taskStatuses),
    origin: z.enum(taskOrigins),
    step: z.enum(['designing', 'repairing', 'building', 'publishing']).optional().describe('While it runs'),
    page: optional('As the brief named it'),
    title: z.string().describe('The start of its instructions, an entry’s title, or what it undoes'),
    summary: optional('What changed, as the changelog has it'),
    ownerNote: optional('What the designer left out or wants checked. It is not published'),
    reason: optional('A stable code for why it failed'),
    message: optional('What went wrong, and what to do'),
    commit: z.string().optional(),
    pushed: z
      .boolean()
      .optional()
      .describe('For a site with a remote: whether the commit is known to have reached it'),
    url: optional('The live page'),
    previewUrl: optional('While it awaits review'),
    revision: z.int().optional(),
    branch: optional('The branch pushed for review'),
    diffUrl: z.string().optional(),
    logUrl: optional('The output of the command that failed'),
    beforeUrl: optional('A screenshot'),
    afterUrl: optional('A screenshot'),
    costMicros: z.int(),
    costIsEstimate: z.boolean(),
    can: z.object({ cancel: z.boolean(), retry: z.boolean(), revert: z.boolean(), revise: z.boolean() }),
    createdAt: z.string(),
    updatedAt: z.string(),
  }),
);

export const taskList = view(
  'TaskList',
  z.object({ tasks: z.array(task), more: z.boolean().describe('There are older ones') }),
);
export const taskDetail = view(
  'TaskDetail',
  task.extend({ request: taskRequest, followUps: z.array(z.string()) }),
);
export const uploadView = view('Upload', upload);

const site = view(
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
export const siteView = site;
export const siteList = view('SiteList', z.object({ sites: z.array(site) }));

export const qaView = view(
  'Qa',
  z.object({
    checking: z.boolean().describe('A check is running, or will once the queue has drained'),
    checkedAt: z.string().optional(),
    failure: optional('Why the last check could not be made'),
    omitted: z.int().describe('Findings beyond those listed'),
    findings: z.array(finding.extend({ taskId: optional('The task that it was last given to') })),
  }),
);

export function siteViewOf(
  { sitesUrl, settings }: Runtime,
  config: Site,
  state: SiteState,
): z.infer<typeof site> {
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

export function taskViewOf(
  { sitesUrl, settings }: Runtime,
  config: Site,
  state: SiteState,
  row: Task,
): z.infer<typeof task> {
  const { id, status, origin, request, failure, committed, published, costMicros, createdAt, updatedAt } =
    row;
  const reviewed = status === 'awaiting_review' ? row.reviewed : undefined;
  const evidence = published ?? reviewed;
  const commit = committed?.commit ?? failure?.commit;
  const fileUrl = (file?: string) => file && `/api/sites/${config.id}/files/${file}`;
  return {
    id,
    status,
    origin,
    step: status === 'running' ? stepOf(row) : undefined,
    page: request.kind === 'brief' ? request.page : undefined,
    title: titleOf(state, row),
    summary: row.work?.summary,
    ownerNote: row.work?.ownerNote,
    reason: failure?.reason,
    message: failure?.message,
    commit,
    pushed: commit === undefined || config.remote === undefined ? undefined : committed?.pushed === true,
    url: published && liveUrl(sitesUrl, settings.sites, config, published.path),
    previewUrl: reviewed && previewUrl(sitesUrl, config, reviewed.tree, reviewed.path),
    revision: reviewed?.revision,
    branch: reviewed?.branch,
    diffUrl: fileUrl(evidence?.diff),
    logUrl: fileUrl(failure?.log),
    beforeUrl: fileUrl(evidence?.before),
    afterUrl: fileUrl(evidence?.after),
    costMicros,
    costIsEstimate: row.costIsEstimate === true,
    can: {
      cancel: canCancel(row),
      retry: canRetry(row),
      revert: canRevert(state, row),
      revise: !!reviewed && request.kind === 'brief' && !config.scripted,
    },
    createdAt,
    updatedAt,
  };
}

function stepOf({ request, work, committed }: Task): z.infer<typeof task>['step'] {
  if (committed) return 'publishing';
  if (request.kind !== 'brief' || work?.summary !== undefined) return 'building';
  return work?.repairNote === undefined ? 'designing' : 'repairing';
}

function titleOf({ tasks }: SiteState, { request }: Task): string {
  switch (request.kind) {
    case 'brief':
      return request.instructions.slice(0, 300).toWellFormed();
    case 'entry':
      return request.title;
    case 'revert':
      return tasks[request.taskId]?.work?.summary ?? '';
    case 'rebuild':
      return '';
  }
}
