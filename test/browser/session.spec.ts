import { mkdir, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { Page } from 'playwright-core';
import { obedientModel, projectWithEveryArtifact } from '../support/obedient-model.js';
import { useStack } from '../support/one-process.js';
import * as product from '../support/small-product.js';
import { button, composer, inspect, pageOf, say, see } from './inspect.js';
import { expectCount, phone, useBrowser } from './support.js';

const model = obedientModel();
const markup = '<img src=x onerror="window.ran=1"><script>window.ran=1</script>';
// A stopped turn's message is sent again with the next, so the first cue that is found wins.
const replies = {
  'One more thing.': { text: 'Noted.' },
  'Show me.': {
    text: `${markup}\n\n![chart](/chart.png) [run](javascript:window.ran=1) **bold**\n\n| a | b |\n|---|---|\n| 1 | 2 |`,
  },
  'Take your time.': { text: 'Thinking aloud. '.repeat(500), deltas: 500, deltaDelayMs: 200 },
};
const world = useStack({
  script: (request) =>
    Object.entries(replies).find(([cue]) => request.lastText.includes(cue))?.[1] ?? model.script(request),
});
const browser = useBrowser(world);

async function newSession() {
  const session = await world.client.newSession();
  return { session, page: await browser.signedIn(pageOf(session)) };
}

async function choose(page: Page, action: string) {
  await button(page, 'Session actions').click();
  await button(page, action).click();
}

test('the readiness click brings the product owner in, and makes it the recipient', async () => {
  const { page } = await newSession();
  model.lineUp({ record_rules: product.rules.input });
  await say(page, product.idea);
  await see(page, 'rules recorded');
  model.lineUp({ write_brief: product.brief.input });
  model.lineUp({
    ask_questions: {
      questions: [
        { id: 'who', label: 'Who lends?', type: 'select', options: ['Staff', 'Members'] },
        { id: 'why', label: 'Why?', type: 'text' },
      ],
    },
  });
  await button(page, /^I'm ready/).click();
  await see(page, 'Questions from Product owner');
  expect(await page.getByLabel('Recipient').inputValue()).toBe('po');
  await see(page, 'The brief is up to date');

  await page
    .getByRole('region', { name: 'Handoff to UX designer' })
    .getByRole('button', { name: 'Decline' })
    .click();
  await see(page, 'You declined the handoff to UX designer');
  await page.getByLabel('Another answer').pressSequentially('Staff and volunteers');
  await page.reload();
  expect(await page.getByLabel('Another answer').inputValue()).toBe('Staff and volunteers');
  await inspect(page, 'session-form');
  await button(page, 'Send answers').click();
  await page.getByRole('log').getByText('Staff and volunteers').waitFor();
});

test('a turn is stopped and retried, and a message sent during it waits in the queue', async () => {
  const { page } = await newSession();
  await say(page, 'Take your time.');
  await see(page, 'Thinking aloud.');
  await button(page, 'Stop Criativo').click();
  await button(page, 'Retry').click();
  await see(page, 'Thinking aloud.');
  await say(page, 'One more thing.');
  await see(page, 'Queued');
  await inspect(page, 'session-streaming');
  await button(page, 'Stop Criativo').click();
  await see(page, 'Criativo was stopped.');
  await see(page, 'Noted.');
  await expectCount(page.getByText(/Queued|Thinking aloud/), 0);
});

test('two agents stream side by side, and stopping one leaves the other at work', async () => {
  const session = await projectWithEveryArtifact(world.client, model);
  const page = await browser.signedIn(pageOf(session));
  for (const agent of ['Architect', 'UX designer']) {
    await page.getByLabel('Recipient').selectOption(agent);
    await say(page, 'Take your time.');
    await page.locator('[aria-busy=true]', { hasText: agent }).getByText('Thinking aloud.').waitFor();
  }
  await inspect(page, 'session-side-by-side');
  await button(page, 'Stop Architect').click();
  await see(page, 'Architect was stopped.');
  await button(page, 'Stop UX designer').click();
  await see(page, 'UX designer was stopped.');
});

test('a dropped document goes with what was typed, and a bad one is refused by name', async () => {
  const { session, page } = await newSession();
  const drop = async (name: string, content: Buffer) => {
    const dataTransfer = await page.evaluateHandle(
      ([name, base64]) => {
        const transfer = new DataTransfer();
        transfer.items.add(new File([Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0))], name));
        return transfer;
      },
      [name, content.toString('base64')],
    );
    await page.dispatchEvent('main', 'drop', { dataTransfer });
  };
  await composer(page).fill('My notes:');
  await drop('latin.txt', Buffer.from('mutirão de obras', 'latin1'));
  await see(page, 'latin.txt is not UTF-8 text');
  await drop('wide.txt', Buffer.from('plain', 'utf16le'));
  await see(page, 'wide.txt is not UTF-8 text');
  await drop('book.md', Buffer.from('語'.repeat(150_000)));
  await see(page, 'book.md is too long: a message holds 100,000 characters');

  await drop('idea.md', Buffer.from('\uFEFF# Mutirão 🚲'));
  await drop('spare.md', Buffer.from('x'.repeat(99_990)));
  await see(page, 'With its documents, this is 100,010 characters long');
  await page.reload();
  await see(page, '2 of 10 documents');
  await inspect(page, 'session-attachments');
  await button(page, 'Remove spare.md').click();
  await page.keyboard.press('Enter');
  expect((await session.event('chat.message')).payload).toMatchObject({
    text: 'My notes:',
    documents: [{ name: 'idea.md', text: '# Mutirão 🚲' }],
  });
  await expectCount(button(page, /^Remove/), 0);
  await page.getByRole('log').getByText('idea.md').click();
  await see(page, '# Mutirão 🚲');
});

test('a plan is denied with a reason, and approved again after its delivery fails', async () => {
  const session = await projectWithEveryArtifact(world.client, model);
  const page = await browser.signedIn(pageOf(session));
  model.lineUp({
    propose_execution_plan: {
      summary: 'Tests come first.',
      tasks: [
        {
          id: 'b',
          title: 'Write the tests',
          description: 'All.',
          module: 'loans',
          stories: ['ST-1'],
          dependsOn: [],
        },
      ],
    },
  });
  await button(page, 'Ask for changes').click();
  await page.getByLabel('What should change?').fill('Where are the tests?');
  await inspect(page, 'session-deny');
  await button(page, 'Deny and send').click();
  await see(page, 'Tests come first.');
  await see(page, 'Where are the tests?');

  // A file where the repositories' folder should be.
  const repositories = join(world.stack.runtime.settings.dataDir, 'repositories');
  await rm(repositories, { recursive: true });
  await writeFile(repositories, '');
  await button(page, 'Approve the plan').click();
  await see(page, 'was not delivered');
  await inspect(page, 'session-delivery-failed');
  await page.getByRole('img', { name: '2 waiting for you' }).waitFor();
  await rm(repositories);
  await mkdir(repositories);
  await button(page, 'Approve again').click();
  await see(page, 'The delivery pack is committed');
});

test('a card shows what changed since the version that was accepted', async () => {
  const session = await projectWithEveryArtifact(world.client, model);
  await model.have(session, 'arquiteto', {
    create_module_map: { modules: [product.module('billing')] },
    offer_handoff: { summary: 'Billing is apart now.' },
  });
  const page = await browser.signedIn(pageOf(session));
  await see(page, 'Since version 1, which you accepted');
  await see(page, 'billing new');
});

test('on a phone: a manual handoff, closing and opening sessions, and a second feature', async () => {
  const session = await world.client.newSession();
  const page = await browser.signedIn(pageOf(session), { viewport: phone });
  await choose(page, 'Hand off to an agent');
  await page.getByRole('dialog').getByRole('combobox').selectOption('Architect');
  await button(page, 'Offer the handoff').click();
  await button(page, 'Accept').click();
  await see(page, 'Waiting for');

  await choose(page, 'Close session');
  await page.getByRole('dialog').getByRole('button', { name: 'Close session' }).click();
  await button(page, 'New session').click();
  await see(page, 'What would you like to build?');
  await page.getByRole('link', { name: /^Rules/ }).click();
  await button(page, /^I'm ready/).waitFor();
  await page.getByRole('combobox', { name: 'Session' }).selectOption({ index: 0 });
  await see(page, 'The session was closed');
  await inspect(page, 'session-closed');

  await page.setViewportSize(phone);
  await button(page, 'Menu').click();
  await inspect(page, 'menu');
  await page.setViewportSize(phone);
  await button(page, 'New feature').click();
  await page.getByLabel('Name').fill('Deposits');
  await button(page, 'Start the conversation').click();
  await page.getByRole('heading', { name: 'Deposits' }).waitFor();
  await composer(page).waitFor();
});

test('markup in names, messages and replies stays text, and no image is loaded', async () => {
  const session = await projectWithEveryArtifact(world.client, model, { mark: ` ${markup}` });
  const page = await browser.signedIn();
  await see(page, `Tool library ${markup}`);
  const { 'content-security-policy': policy } = (await page.goto(pageOf(session))).headers();
  expect(policy).toMatch(
    /default-src 'none';script-src 'self';.*img-src 'self' data:;.*frame-ancestors 'none'/,
  );

  await say(page, 'Show me.');
  const reply = page.getByRole('log').getByRole('article').filter({ hasText: '[image: chart]' });
  expect(await reply.textContent()).toContain(markup);
  await expectCount(reply.locator('.prose strong, table'), 2);
  await expectCount(page.locator('#root :is(img, script, a[href^=javascript])'), 0);
  expect(await page.evaluate('window.ran')).toBeUndefined();
  await inspect(page, 'session-markup');

  // The cards folded to leave the reply in view.
  await page.getByRole('region', { name: 'A plan waits' }).getByRole('button', { name: 'Review' }).click();
  await see(page, `Build loans ${markup}`);
});
