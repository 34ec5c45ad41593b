import type { Page } from 'playwright-core';
import { held } from '../support/cast.js';
import { eventually } from '../support/client.js';
import { inspect } from './inspect.js';
import { expectCount, expectAccessible, useBrowser } from './support.js';
import { rewording, useTwoSites } from './two-sites.js';

const { world, lines, servedUrl, liveText, tasks } = useTwoSites();
const browser = useBrowser(world);

async function openConsole(url: string) {
  const page = await browser.signedIn(url);
  await page.getByRole('button', { name: 'Edit this page' }).click();
  const panel = page.locator('iframe.panel').contentFrame();
  const press = (name: string) => panel.getByRole('button', { name, exact: true }).click();
  const words = panel.getByLabel('What should change?');
  await words.waitFor();
  return { page, panel, press, words };
}
const previewOn = (page: Page) => page.locator('iframe.preview').contentFrame();
const lastRequest = async (site: string) =>
  (await world.client.get(`/api/sites/${site}/tasks/${(await tasks(site)).at(-1).id}`)).body.request;

// The fixture has no icon.
beforeEach(() => browser.tolerate(/status of 404/));

it('picks an element, previews the change, and publishes it by hand', async () => {
  const { page, panel, press, words } = await openConsole(await servedUrl('bakery'));
  await press('Pick an element');
  await page.locator('.spoken:focus').waitFor();
  await page.getByRole('heading', { name: 'Bread, every morning' }).click();
  await panel.getByText('<h1> Bread, every morning').waitFor();
  await words.fill('Make it warmer');
  await inspect(page, 'console-asking');
  lines.push(rewording('Bread, every morning', 'Warm bread at dawn'));
  await press('Preview');

  await previewOn(page).getByText('Warm bread at dawn').waitFor();
  await inspect(page, 'console-preview');
  await expectAccessible(page, page.frame({ url: /\/console\// }));
  expect(await lastRequest('bakery')).toMatchObject({
    page: '/',
    element: { selector: 'body > main > h1', html: '<h1>Bread, every morning</h1>' },
  });
  expect(await liveText('bakery')).not.toContain('Warm bread');

  await press('Publish');
  await press('Done');
  await page.getByRole('heading', { name: 'Warm bread at dawn' }).waitFor();
});

it('picks by keyboard on a site under a prefix, and discards the preview', async () => {
  const { page, press, words } = await openConsole(`${await servedUrl('cafe')}menu.html`);
  await press('Pick an element');
  await page.locator('.spoken:focus').waitFor();
  for (const key of ['ArrowDown', 'ArrowDown', 'Enter']) await page.keyboard.press(key);
  await words.waitFor();
  await page.keyboard.type('Rename it');
  lines.push(rewording('<strong>Corner Bakery', '<strong>Corner Café', 'menu.html'));
  await page.keyboard.press('Control+Enter');

  await previewOn(page).getByText('Corner Café').waitFor();
  expect(await lastRequest('cafe')).toMatchObject({
    page: '/menu.html',
    element: { selector: 'body > header > strong' },
  });
  await press('Discard');
  expect(await words.inputValue()).toBe('Rename it');
  await page.locator('iframe.preview').waitFor({ state: 'hidden' });
  expect((await tasks('cafe')).at(-1).status).toBe('cancelled');
});

it('explains the 429 while the queue drains, and keeps the words', async () => {
  browser.tolerate(/status of 429/);
  const reply = held(rewording('at seven', 'at six'));
  lines.push(reply.line);
  await world.client.post('/api/sites/bakery/tasks', { page: '/', instructions: 'Open earlier' }).expect(201);
  const { page, panel, press, words } = await openConsole(await servedUrl('bakery'));
  await words.fill('Make it bolder');
  const answer = page.waitForResponse(/bakery\/console$/);
  await press('Preview');
  expect((await answer).status()).toBe(429);
  await panel.getByText('working through this site’s queue').waitFor();
  expect(await words.inputValue()).toBe('Make it bolder');
  reply.release();
  await eventually(async () => (await tasks('bakery')).at(-1).status === 'published');
});

it('gives a visitor none of its code', async () => {
  const page = await browser.signedOut();
  await page.goto(await servedUrl('bakery'));
  expect(await page.content()).not.toMatch(/console|<script/);
});

it('gives a script of the site no credential and no way to act', async () => {
  browser.tolerate(/CORS|ERR_FAILED|ERR_BLOCKED|status of 403|frame-ancestors/);
  const before = await tasks('bakery');
  const { page, panel, words } = await openConsole(await servedUrl('bakery'));
  await words.fill('Not sent yet');

  const reached = await page.evaluate(async (gateway) => {
    const { document } = globalThis as any;
    const frame = document.querySelector('mutirao-console').shadowRoot.querySelector('.panel');
    const api = `${gateway}/api/sites/bakery`;
    await fetch(`${api}/rebuild`, { method: 'POST', mode: 'no-cors', credentials: 'include' }).catch(
      () => undefined,
    );
    const element = { selector: 'h1', html: '<h1>Forged</h1>', label: 'Forged' };
    for (const message of [
      null,
      { type: 'submit' },
      { type: 'picked', element },
      { type: 'page', page: '/<b>x' },
    ]) {
      frame.contentWindow.postMessage(message, gateway);
    }
    const read = await fetch(api, { credentials: 'include' }).then(
      () => true,
      () => false,
    );
    return { cookie: document.cookie, panel: frame.contentDocument, read };
  }, world.stack.url);

  expect(reached).toEqual({ cookie: '', panel: null, read: false });
  await panel.getByText('/<b>x').waitFor();
  await expectCount(panel.getByText('Forged'), 0);
  expect(await tasks('bakery')).toHaveLength(before.length);
});

it('lets only the live sites frame the panel, and nobody any other page', async () => {
  const headersOf = async (path: string) => (await world.client.get(path)).headers;
  const panel = await headersOf('/console/bakery');
  const sites = new URL(await servedUrl('bakery')).origin;
  expect(panel['content-security-policy'].split(';')).toContain(`frame-ancestors ${sites}`);
  expect(panel['x-frame-options']).toBeUndefined();
  for (const path of ['/', '/sites/bakery', '/console', '/console/bakery/more']) {
    expect((await headersOf(path))['content-security-policy']).toContain("frame-ancestors 'none'");
  }
});
