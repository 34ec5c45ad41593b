import { basename } from 'node:path';
import { listed, type Upload, webDesigner } from '#domain';
import { SetupError } from '#settings';
import type { GatewayClient } from '../gateway-client.js';
import { readDraft, readImage } from '../sites/brief-files.js';
import { followTask } from '../sites/follow-task.js';
import { asOwner } from './credentials.js';

export interface BriefOptions {
  site?: string;
  page: string;
  draft?: string;
  image?: string[];
  video?: string[];
  wait: boolean;
}

export async function brief(instructions: string, options: BriefOptions): Promise<void> {
  const draft = options.draft === undefined ? undefined : await readDraft(options.draft);
  const files = await Promise.all((options.image ?? []).map(readImage));

  await asOwner(async (client) => {
    const site = await sitePath(client, options.site, 'with --site');
    const images: string[] = [];
    for (const { file, bytes } of files) images.push(await upload(client, site, file, bytes));
    const body = { page: options.page, instructions, draft, images, videos: options.video };
    const { id } = await client
      .json<{ id: string }>('POST', `${site}/tasks`, body)
      .catch(async (refusal: unknown) => {
        throw await withSuggestions(client, site, refusal as Error);
      });
    console.log(`Queued as task ${id}`);
    if (options.wait) await showToItsEnd(client, `${site}/tasks/${id}`);
  });
}

export function rebuild(siteId?: string): Promise<void> {
  return asOwner(async (client) => {
    const site = await sitePath(client, siteId, 'after "site rebuild"');
    const { id } = await client.json<{ id: string }>('POST', `${site}/rebuild`);
    console.log(`Queued as task ${id}`);
    await showToItsEnd(client, `${site}/tasks/${id}`);
  });
}

/** The running Mutirão is asked, since the configuration file may have changed after it started. */
async function sitePath(client: GatewayClient, asked: string | undefined, where: string): Promise<string> {
  const ids = (await client.json<{ sites: { id: string }[] }>('GET', '/sites')).sites.map(({ id }) => id);
  if (ids.length === 0)
    throw new SetupError(
      `Mutirão runs no web designer. Add "${webDesigner.id}" to "agents", and restart it.`,
    );
  const id = asked ?? (ids.length === 1 ? ids[0] : undefined);
  if (id === undefined) throw new SetupError(`Name the site ${where}: ${listed(ids)}.`);
  if (!ids.includes(id))
    throw new SetupError(
      `There is no site "${id}", only ${listed(ids)}. If you have just added it, restart Mutirão.`,
    );
  return `/sites/${id}`;
}

/** The example site takes only the briefs in its script, and a terminal has nowhere else to see them. */
async function withSuggestions(client: GatewayClient, site: string, refusal: Error): Promise<Error> {
  const { suggestions } = await client.json<{ suggestions: { page: string; instructions: string }[] }>(
    'GET',
    site,
  );
  const commands = suggestions.map(
    ({ page, instructions }) => `  mutirao brief "${instructions}" --page ${page}`,
  );
  return new SetupError([refusal.message, ...commands].join('\n'), { cause: refusal });
}

async function upload(client: GatewayClient, site: string, file: string, bytes: Buffer): Promise<string> {
  const path = `${site}/images?name=${encodeURIComponent(basename(file))}`;
  const { id } = await client.json<Upload>('POST', path, bytes).catch((cause: unknown) => {
    throw new SetupError(`${file}: ${(cause as Error).message}`, { cause });
  });
  return id;
}

async function showToItsEnd(client: GatewayClient, path: string): Promise<void> {
  const task = await followTask(client, path, console.log);
  const { status, summary, ownerNote, commit, url = '', previewUrl = '' } = task;
  if (summary) console.log(summary);
  if (ownerNote) console.log(`Note for you: ${ownerNote}`);
  if (status === 'awaiting_review') console.log(`It awaits your review in Mutirão. Preview: ${previewUrl}`);
  else console.log(`Published${commit ? ` as commit ${commit.slice(0, 7)}` : ''}: ${url}`);
}
