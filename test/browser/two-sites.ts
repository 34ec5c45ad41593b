import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { Script } from '#scripted-model';
import { copyFixture } from '../sites/fixture.js';
import { eventually } from '../support/client.js';
import { useStack } from '../support/one-process.js';

const news = {
  folder: 'news',
  label: 'News',
  fields: { title: 'text', date: 'date', tags: 'list', pinned: 'boolean', cover: 'image', body: 'markdown' },
};

/** A reply of the web designer's that changes some words of a page, and finishes. */
export const rewording = (oldText: string, newText: string, path = 'index.html') => ({
  calls: [
    { name: 'edit_file', input: { path, oldText, newText } },
    { name: 'finish', input: { summary: `Reworded ${path}.` } },
  ],
});

/**
 * The plain fixture twice: `bakery` at the root, and `cafe` under a prefix and in review mode. The web designer
 * gives the replies in `lines` in turn, and the other agents follow `others`.
 */
export function useTwoSites(others?: Script) {
  const lines = [];
  const world = useStack({
    script(request) {
      if (!request.toolNames.includes('edit_file')) return others(request);
      const line = lines.shift() ?? { calls: [{ name: 'finish', input: { summary: 'No line was left.' } }] };
      return typeof line === 'function' ? line(request) : line;
    },
    async prepare(folder) {
      const qa = { autofix: [] };
      const sites = {
        bakery: { path: 'bakery', name: 'Corner Bakery', qa, collections: { news } },
        cafe: { path: 'cafe', name: 'Corner Café', qa, mode: 'review' },
      };
      await Promise.all(Object.keys(sites).map((id) => copyFixture('plain', join(folder, id))));
      await writeFile(join(folder, 'mutirao.config.json'), JSON.stringify({ sites }));
    },
  });

  /** Once it answers: the server of live sites gets its port, and its first builds, after the stack is ready. */
  const servedUrl = (site: string): Promise<string> =>
    eventually(async () => {
      const { servedUrl: url } = (await world.client.get(`/api/sites/${site}`)).body;
      return Number(new URL(url).port) > 1 && (await fetch(url)).ok && url;
    }, `${site} being live`);
  const liveText = async (site: string) => (await fetch(await servedUrl(site))).text();
  const tasks = async (site: string) => (await world.client.get(`/api/sites/${site}/tasks`)).body.tasks;

  beforeAll(() => Promise.all(['bakery', 'cafe'].map(servedUrl)));
  return { world, lines, servedUrl, liveText, tasks };
}
