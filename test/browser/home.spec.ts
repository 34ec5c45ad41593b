import { useStack } from '../support/one-process.js';
import { button, inspect, pageOf, say, see } from './inspect.js';
import { signInLink, useBrowser } from './support.js';

const world = useStack({ script: () => ({ text: 'Tell me more.' }), env: { ANTHROPIC_API_KEY: undefined } });
const browser = useBrowser(world);

test('a browser that is not signed in, or has a spent link, is told how to get in', async () => {
  browser.tolerate(/status of 401/);
  const link = await signInLink(world.stack);
  const owner = await browser.signedOut();
  await owner.goto(link);
  await owner.goto(link);
  await see(owner, 'From an idea to a plan');

  const page = await browser.signedOut();
  await page.goto('/projects/anything/backlog');
  await see(page, 'Sign in with a link');
  await inspect(page, 'signed-out');
  await page.goto(link);
  await see(page, 'That link no longer works');
  await inspect(page, 'link-expired');

  await owner.getByRole('link', { name: 'Settings' }).click();
  await button(owner, 'Sign out').click();
  await see(owner, 'Sign in with a link');
});

test('a turn that fails for want of a key goes on once one is pasted', async () => {
  browser.tolerate(/status of 422/);
  const page = await browser.signedIn('/new');
  await page.getByLabel('Name').fill('Tool library');
  await inspect(page, 'new-project');
  await page.keyboard.press('Enter');
  await see(page, 'What would you like to build?');
  await inspect(page, 'session-empty');
  await say(page, 'Neighbours could share tools.');
  await see(page, 'Criativo could not finish');
  await inspect(page, 'session-failed');

  await page.getByRole('link', { name: 'Open the settings' }).click();
  await page.getByLabel('Anthropic API key').fill('not-the-key');
  await button(page, 'Test and save').click();
  await see(page, 'the key was not saved');
  await inspect(page, 'settings');
  await page.getByLabel('Anthropic API key').fill(world.model.apiKey);
  await button(page, 'Test and save').click();
  await see(page, 'The key works');

  await page.getByRole('link', { name: 'Projects' }).click();
  await page.getByRole('link', { name: /Criativo needs a retry/ }).click();
  await button(page, 'Retry').click();
  await see(page, 'Tell me more.');
});

test('language and theme follow the browser, then the choice, in every tab', async () => {
  const session = await world.client.newSession({ name: 'Feira do bairro', language: 'pt-BR' });
  await session.post('handoffs', { toAgent: 'ux-designer' }).expect(201);
  const page = await browser.signedIn('/', { locale: 'pt-BR' });
  await see(page, 'Aceitar a passagem para UX designer');
  await inspect(page, 'projects-pt');
  await page.goto(pageOf(session));
  await button(page, 'Estou pronto — a necessidade está validada').waitFor();
  await inspect(page, 'session-pt');

  const settings = await page.context().newPage();
  await settings.goto('/settings');
  await settings.getByLabel('Escuro').check();
  await settings.getByLabel('English').check();
  await see(page, 'Handoff to UX designer');
  await page.reload();
  await page.locator('html[lang=en][data-theme=dark]').waitFor();
});

test('a wrong address, a slow server and a failing one each have a page', async () => {
  browser.tolerate(/status of (404|503)/);
  const session = await world.client.newSession();
  const page = await browser.signedIn();
  for (const path of ['/projects/none', `/projects/${session.projectId}/sessions/none`, '/nowhere']) {
    await page.goto(path);
    await see(page, 'There is nothing at this address');
  }
  await inspect(page, 'not-found');

  let answer: () => void;
  const answered = new Promise<void>((resolve) => (answer = resolve));
  await page.route('**/api/projects', async (route) => {
    await answered;
    await route.fulfill({ status: 503, json: { code: 'log_unavailable', detail: '' } });
  });
  await page.goto('/');
  await page.locator('.skeleton').waitFor();
  await inspect(page, 'loading');
  answer();
  await see(page, 'The event log cannot be reached');
  await inspect(page, 'failed');
  await page.unrouteAll();
  await see(page, 'Test project');
});
