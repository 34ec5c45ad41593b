import { join } from 'node:path';
import type { Page } from 'playwright-core';
import { isFile } from '../files.js';
import { isHtml, resolvePath } from '../serve/resolve-path.js';

// No server is behind this name: each request is answered from the build's folder.
const ORIGIN = 'https://site.invalid';

const resolveIn = (directory: string, url: URL | null) =>
  url?.origin === ORIGIN ? resolvePath(url.pathname, (file) => isFile(join(directory, file))) : undefined;

/** Undefined when the build has no such page. */
export function addressOf(directory: string, page: string): string | undefined {
  const url = URL.parse(page, ORIGIN);
  const found = resolveIn(directory, url);
  if (!url || !found) return undefined;
  if (found.needsSlash) url.pathname += '/';
  return url.href;
}

export async function showPage(tab: Page, directory: string, address: string): Promise<void> {
  await tab.context().route('**/*', async (route) => {
    const file = resolveIn(directory, URL.parse(route.request().url()))?.file;
    const contentType = file && isHtml(file) ? 'text/html; charset=utf-8' : undefined;
    const answered = file ? route.fulfill({ path: join(directory, file), contentType }) : route.abort();
    await answered.catch(() => route.abort()).catch(() => undefined); // The page may have closed meanwhile.
  });
  await tab.goto(address);
}
