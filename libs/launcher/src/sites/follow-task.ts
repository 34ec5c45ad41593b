import { setTimeout as sleep } from 'node:timers/promises';
import type { Task } from '#domain';
import { SetupError } from '#settings';
import type { GatewayClient } from '../gateway-client.js';
import { withLog } from './with-log.js';

const pollMs = 200;

/** The part of `GET /api/sites/:site/tasks/:id` that the terminal shows. */
export interface TaskRow {
  status: Task['status'];
  step?: keyof typeof progressLines;
  summary?: string;
  ownerNote?: string;
  reason?: string;
  message?: string;
  commit?: string;
  url?: string;
  previewUrl?: string;
  logUrl?: string;
}

const progressLines = {
  designing: 'Designing…',
  repairing: 'Repairing what the build refused…',
  building: 'Building…',
  publishing: 'Publishing…',
};

/** Resolves once the task is published or awaits review. Any other end is thrown, with its reason. */
export async function followTask(
  client: GatewayClient,
  path: string,
  progress?: (line: string) => void,
): Promise<TaskRow> {
  let shown: TaskRow['step'];
  for (;;) {
    const task = await client.json<TaskRow>('GET', path);
    if (task.step && task.step !== shown) progress?.(progressLines[task.step]);
    shown = task.step;

    if (task.status === 'published' || task.status === 'awaiting_review') return task;
    if (task.status === 'failed') throw new SetupError(await describeFailure(client, task));
    if (task.status !== 'queued' && task.status !== 'running')
      throw new SetupError(`The task was ${task.status}.`);
    await sleep(pollMs);
  }
}

async function describeFailure(client: GatewayClient, task: TaskRow): Promise<string> {
  const { reason = '', message = '', commit, logUrl } = task;
  const log = logUrl && (await (await client.request('GET', logUrl.replace(/^\/api/, ''))).text());
  const landed = commit ? ` Its commit is ${commit.slice(0, 7)}.` : '';
  return withLog(`Failed (${reason}): ${message}${landed}`, log);
}
