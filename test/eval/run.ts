import { mkdir, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import type { EventLog } from '#log';
import type { Site } from '#settings';
import type { GatewayClient } from '../../libs/launcher/src/gateway-client.js';
import type { Calls } from './calls.js';

/** What the cases of one run share. */
export interface Run {
  client: GatewayClient;
  log: EventLog;
  site: Site;
  /** For each case. */
  budgetUsd: number;
}

export interface Result extends Calls {
  /** Why the case did not reach its end. */
  failure?: string;
  figures: Record<string, string | number>;
}

export async function eventsOn<Event>({ log }: Run, subject: string): Promise<Event[]> {
  const events: Event[] = [];
  for await (const entry of log.entriesOf<Event>(subject)) events.push(...entry.events);
  return events;
}

export async function save(folder: string, name: string, content: string | Uint8Array): Promise<void> {
  const path = join(folder, name);
  await mkdir(dirname(path), { recursive: true });
  await writeFile(path, content);
}

export const saveEvents = (folder: string, events: object[]) =>
  save(folder, 'events.jsonl', events.map((event) => `${JSON.stringify(event)}\n`).join(''));

/** A case that fails is still reported, with what it spent. */
export const failureOf = (work: Promise<unknown>): Promise<string | undefined> =>
  work.then(
    () => undefined,
    (error: unknown) => (error as Error).message,
  );
