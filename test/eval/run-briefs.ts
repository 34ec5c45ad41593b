import { cp } from 'node:fs/promises';
import { basename, join } from 'node:path';
import sharp from 'sharp';
import type { SiteEvent } from '#domain';
import { siteSubject } from '#log';
import { followTask } from '../../libs/launcher/src/sites/follow-task.js';
import { callsIn } from './calls.js';
import type { Brief } from './cases/briefs.js';
import { eventsOn, failureOf, type Result, type Run, saveEvents } from './run.js';

export async function runBriefs(run: Run, briefs: Brief[], folder: string): Promise<Result> {
  const failures: string[] = [];
  for (const brief of briefs) {
    const failure = await failureOf(publish(run, brief));
    if (failure) failures.push(failure);
  }
  const events = await eventsOn<SiteEvent>(run, siteSubject(run.site.id));
  await saveEvents(folder, events);
  await cp(run.site.path, join(folder, 'pages'), {
    recursive: true,
    filter: (path) => basename(path) !== '.git',
  });
  return {
    failure: failures.join('\n') || undefined,
    figures: {
      'Briefs published': `${briefs.length - failures.length} of ${briefs.length}`,
      'Repairs asked': events.filter(({ type }) => type === 'task.repair_asked').length,
    },
    ...callsIn(events),
  };
}

async function publish({ client, site }: Run, { pictures = [], ...brief }: Brief): Promise<void> {
  const post = async (path: string, body: object) =>
    (await client.json<{ id: string }>('POST', `/sites/${site.id}/${path}`, body)).id;
  const images = await Promise.all(
    pictures.map(async ({ from, as }) =>
      post(`images?name=${as}`, await sharp(join(site.path, from), { density: 144 }).png().toBuffer()),
    ),
  );
  await followTask(client, `/sites/${site.id}/tasks/${await post('tasks', { ...brief, images })}`);
}
