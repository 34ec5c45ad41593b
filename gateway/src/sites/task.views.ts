import { z } from 'zod';
import {
  canCancel,
  canRetry,
  canRevert,
  type SiteState,
  type Task,
  taskOrigins,
  taskRequest,
  taskStatuses,
} from '#domain';
import type { Runtime } from '#service';
import type { Site } from '#settings';
import { liveUrl, previewUrl } from '#site';
import { optionalText, view } from '../http/openapi.js';

const task = view(
  'Task',
  z.object({
    id: z.string(),
    status: z.enum(taskStatuses),
    origin: z.enum(taskOrigins),
    step: z.enum(['designing', 'repairing', 'building', 'publishing']).optional().describe('While it runs'),
    page: optionalText('As the brief named it'),
    title: z.string().describe('The start of its instructions, an entry’s title, or what it undoes'),
    summary: optionalText('What changed, as the changelog has it'),
    ownerNote: optionalText('What the designer left out or wants checked. It is not published'),
    reason: optionalText('A stable code for why it failed'),
    message: optionalText('What went wrong, and what to do'),
    commit: z.string().optional(),
    pushed: z
      .boolean()
      .optional()
      .describe('For a site with a remote: whether the commit is known to have reached it'),
    url: optionalText('The live page'),
    previewUrl: optionalText('While it awaits review'),
    revision: z.int().optional(),
    branch: optionalText('The branch pushed for review'),
    diffUrl: z.string().optional(),
    logUrl: optionalText('The output of the command that failed'),
    beforeUrl: optionalText('A screenshot'),
    afterUrl: optionalText('A screenshot'),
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
