import { rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { Page } from 'playwright-core';
import sharp from 'sharp';
import { held } from '../support/cast.js';
import { eventually } from '../support/client.js';
import { obedientModel, projectWithEveryArtifact } from '../support/obedient-model.js';
import { button, inspect, see } from './inspect.js';
import { expectCount, expectAccessible, phone, useBrowser } from './support.js';
import { rewording, useTwoSites } from './two-sites.js';

const team = obedientModel();
const { world, lines, liveText, tasks } = useTwoSites(team.script);
const browser = useBrowser(world);

const newest = (page: Page) => page.getByRole('article').first();
const reaches = (page: Page, status: string, title: string) =>
  page.getByRole('article', { name: title, exact: true }).getByRole('status').getByText(status).waitFor();
const instructions = (page: Page) => page.getByRole('textbox', { name: 'Instructions', exact: true });
const photo = async () => ({
  name: 'Pão de queijo.jpg',
  mimeType: 'image/jpeg',
  buffer: await sharp({ create: { width: 300, height: 200, channels: 3, background: 'peru' } })
    .jpeg()
    .toBuffer(),
});

async function brief(page: Page, words: string) {
  await instructions(page).fill(words);
  await button(page, 'Add to the queue').click();
}

it('takes a brief with a photo to published by polling alone, and undoes it', async () => {
  const page = await browser.signedIn();
  const streams = [];
  page.on(
    'response',
    (reply) => /event-stream/.test(reply.headers()['content-type']) && streams.push(reply.url()),
  );
  page.on('websocket', (socket) => streams.push(socket.url()));
  await page.getByRole('link', { name: 'Sites' }).click();
  await see(page, 'Corner Café');
  await inspect(page, 'sites');
  await page.getByRole('link', { name: /Corner Bakery/ }).click();
  await see(page, 'No briefs yet');

  browser.tolerate(/status of 4(00|15|22)/);
  const notes = { name: 'notes.png', mimeType: 'image/png', buffer: Buffer.from('only words') };
  await instructions(page).fill('Warm up the headline');
  await page.locator('input[type=file]').setInputFiles([await photo(), notes]);
  await see(page, /notes.png: This is not an image/);
  await inspect(page, 'site-empty');
  await page.reload();
  await page.getByRole('img', { name: 'Pão de queijo.jpg' }).waitFor();

  const reply = held(rewording('Bread, every morning', 'Warm bread at dawn'));
  lines.push(reply.line);
  await button(page, 'Add to the queue').click();
  await reaches(page, 'Designing…', 'Warm up the headline');
  await eventually(() => reply.request);
  expect(JSON.stringify(reply.request.body.messages)).toContain('"type":"image"');
  expect(await instructions(page).inputValue()).toBe('');
  await expectAccessible(page);
  reply.release();

  await reaches(page, 'Published', 'Warm up the headline');
  for (const name of ['Before', 'After']) {
    await newest(page)
      .getByRole('img', { name })
      .evaluate((image: any) => image.decode());
  }
  await newest(page).getByText('Diff').click();
  await see(page, /^\+.*Warm bread at dawn/);
  await see(page, `Committed ${(await tasks('bakery'))[0].commit.slice(0, 7)}`);
  expect(await liveText('bakery')).toContain('Warm bread at dawn');
  await inspect(page, 'site-published');

  await button(page, 'Undo').click();
  await reaches(page, 'Undone', 'Warm up the headline');
  expect(await liveText('bakery')).toContain('Bread, every morning');
  expect(streams).toEqual([]);
});

it('reviews a change, revises it, and approves the revision shown', async () => {
  const page = await browser.signedIn('/sites/cafe');
  lines.push(rewording('at seven', 'at six'), rewording('at six', 'at five'));
  await brief(page, 'Open earlier');
  await page.getByRole('link', { name: 'Open earlier' }).click();
  await page.getByRole('textbox', { name: 'Follow-up instructions' }).fill('Earlier still');
  await button(page, 'Revise').click();
  await see(page, 'Revision 2');
  await inspect(page, 'task-review');

  const preview = await page.getByRole('link', { name: 'Open the preview' }).getAttribute('href');
  expect(await (await fetch(preview)).text()).toContain('at five');
  expect(await liveText('cafe')).toContain('at seven');
  const approval = page.waitForRequest(/approve$/);
  await button(page, 'Approve and publish').click();
  expect((await approval).postDataJSON()).toEqual({ revision: 2 });
  await reaches(page, 'Published', 'Open earlier');
  expect(await liveText('cafe')).toContain('at five');
});

it('says why a task failed, in Portuguese, and retries it', async () => {
  const stray = join(world.folder, 'bakery', 'unfinished.html');
  await writeFile(stray, '<p>Mine</p>');
  await world.client
    .post('/api/sites/bakery/tasks', { page: '*', instructions: 'Tire a descrição' })
    .expect(201);
  const page = await browser.signedIn('/sites/bakery', { locale: 'pt-BR', viewport: phone });
  await see(page, 'O site tem alterações sem commit');
  await see(page, /unfinished\.html/);
  await inspect(page, 'site-failed');

  await rm(stray);
  lines.push(rewording(' alt="A round loaf"', ''));
  await button(page, 'Tentar de novo').click();
  await reaches(page, 'Publicado', 'Tire a descrição');
});

it('lists what a check finds, and dispatches a finding', async () => {
  const page = await browser.signedIn('/sites/bakery/qa');
  await button(page, 'Check now').click();
  await page.locator('.card', { hasText: 'Images without alt text' }).getByRole('checkbox').check();
  await instructions(page).fill('Describe the loaf');
  await inspect(page, 'site-findings');
  lines.push(rewording('loaf.svg"', 'loaf.svg" alt="A loaf"'));
  await button(page, 'Have them fixed').click();
  await newest(page).getByText('From a check').waitFor();
  await newest(page).getByText('Published').waitFor();
});

it('writes an entry from its form', async () => {
  const page = await browser.signedIn('/sites/bakery/collections/news');
  await page.getByLabel('Title').fill('Rye is back');
  await page.getByLabel('Tags').fill('rye\n\nautumn');
  await page.locator('input[type=file]').setInputFiles(await photo());
  await page.getByRole('img', { name: 'Pão de queijo.jpg' }).waitFor();
  await inspect(page, 'site-entry');
  await button(page, 'Add to the queue').click();
  await reaches(page, 'Published', 'Rye is back');
  await newest(page).getByText('Diff').click();
  await see(page, /- "autumn"/);
  await see(page, /cover: "\/media\/pao-de-queijo/);
});

it('hands a screen to the web designer, and shows its page beside it', async () => {
  const session = await projectWithEveryArtifact(world.client, team);
  const screen = `/projects/${session.projectId}/prototype?screen=loan`;
  const page = await browser.signedIn(screen);
  await button(page, 'Hand to the web designer').click();
  await page.getByLabel('Page (optional)').fill('/menu.html');
  await button(page, 'Offer the handoff').click();

  lines.push(rewording('</main>', '<p>Due in seven days</p></main>', 'menu.html'));
  await page
    .getByRole('region', { name: 'Handoff to Web designer' })
    .getByRole('button', { name: 'Accept' })
    .click();
  const offerBack = page.getByRole('region', { name: 'Handoff to UX designer' });
  await offerBack.getByRole('link', { name: '/menu.html' }).waitFor();
  await inspect(page, 'page-offered');
  await expectCount(page.getByRole('option', { name: 'Web designer' }), 0);

  await page.goto(screen);
  const beside = page.getByRole('region', { name: 'On your site' });
  await beside.getByRole('link', { name: '/menu.html' }).waitFor();
  await expectCount(beside.getByText('Stale'), 0);
  await team.have(session, 'criativo', {
    record_rules: { rules: [{ key: 'BR-1', title: 'Loan length', description: 'A loan lasts ten days.' }] },
  });
  await beside.getByText('Stale').waitFor();
  await inspect(page, 'page-stale');
  await page.getByRole('link', { name: 'Audit trail' }).click();
  await see(page, 'Web designer published /menu.html on the site bakery');
});
