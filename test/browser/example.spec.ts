import { readFile } from 'node:fs/promises';
import { gzipSync } from 'node:zlib';
import { unzipSync } from 'fflate';
import { useStack } from '../support/one-process.js';
import { button, inspect, pageOf, say, see } from './inspect.js';
import { expectCount, signInLink, useBrowser } from './support.js';

const world = useStack();
const browser = useBrowser(world);
const ready = "I'm ready — the need is validated";

test('the worked example goes from sign-in to an approved plan through the page alone', async () => {
  const page = await browser.signedIn();
  await see(page, 'No model is connected yet');
  await inspect(page, 'welcome');

  await button(page, 'Start the worked example').click();
  await see(page, 'I need an app for Roda Livre');
  expect(await button(page, ready).isDisabled()).toBe(true);
  await see(page, 'until at least one rule is recorded');
  await inspect(page, 'example-start');

  await button(page, 'Send this line').click();
  await page.getByRole('region', { name: 'Worked example' }).getByText('Last Saturday').waitFor();
  await button(page, 'Send this line').click();
  await button(page, 'Send answers').waitFor();
  await inspect(page, 'example-form');
  await button(page, 'Send answers').click();
  await button(page, 'Send this line').click();

  await see(page, 'Look over the rules');
  await see(page, '1 assumed');
  await button(page, ready).hover();
  expect(await page.getByRole('tooltip').textContent()).toMatch(/Closes discovery.*product owner comes in/);
  await inspect(page, 'example-ready');
  await button(page, ready).click();
  await see(page, 'You validated the need');
  await see(page, 'Product owner came in, by your');

  for (const agent of ['UX designer', 'Product owner', 'Architect', 'Dev lead']) {
    const card = page
      .getByRole('region', { name: `Handoff to ${agent}` })
      .and(page.locator('[data-suggested=true]'));
    await card.waitFor();
    if (agent === 'Architect') await inspect(page, 'example-handoffs');
    await card.getByRole('button', { name: 'Accept' }).click();
    await see(page, `You accepted the handoff to ${agent}`);
  }

  await button(page, 'Approve the plan').waitFor();
  await inspect(page, 'example-plan');
  await button(page, 'Approve the plan').click();
  await see(page, 'That is the whole flow');
  await inspect(page, 'example-done');

  const replies = page.locator('.agent-line > header');
  await expectCount(replies.filter({ hasText: 'Scripted' }), await replies.count());

  const [download] = await Promise.all([
    page.waitForEvent('download'),
    page.getByRole('link', { name: 'Download the pack' }).click(),
  ]);
  expect(Object.keys(unzipSync(await readFile(await download.path())))).toContain('execution-plan.md');

  await page.getByRole('link', { name: 'Open the prototype' }).click();
  const screen = page.frameLocator('iframe');
  const heading = screen.getByRole('heading', { level: 1 });
  const first = await heading.textContent();
  await screen.locator('a.btn-primary[href]:visible').first().click();
  await heading.filter({ hasNotText: first }).waitFor();

  await page.getByRole('link', { name: 'All projects' }).click();
  await see(page, 'Nothing waits for you');
  await see(page, 'Plan approved');
}, 180_000);

test('with no model, a project of one’s own is told what to set, and gets no scripted reply', async () => {
  const page = await browser.signedIn(pageOf(await world.client.newSession()));
  await say(page, 'Neighbours could share tools.');
  await see(page, 'or set ANTHROPIC_API_KEY');
  await inspect(page, 'session-no-model');
});

test('an install with no codebase says how to declare one', async () => {
  const { projectId } = await world.client.newSession();
  const page = await browser.signedIn(`/projects/${projectId}/features`);
  await see(page, 'mutirao codebase add <folder>');
  await inspect(page, 'features-no-codebase');
});

test('a first visit loads at most 200 KB of gzipped script, even when it opens on a session', async () => {
  const session = await world.client.newSession();
  const page = await browser.signedOut();
  const scripts = new Set<string>();
  page.on(
    'request',
    (request) => request.url().endsWith('.js') && scripts.add(new URL(request.url()).pathname),
  );
  await page.goto(await signInLink(world.stack));
  await page.goto(`/projects/${session.projectId}`);
  await see(page, 'What would you like to build?');

  const files = await Promise.all([...scripts].map((path) => readFile(`dist/web${path}`)));
  expect(files.length).toBeGreaterThan(1);
  expect(files.reduce((sum, file) => sum + gzipSync(file).length, 0)).toBeLessThanOrEqual(200_000);
});
