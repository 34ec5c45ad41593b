import type { Page } from 'playwright-core';
import { eventually, type SessionClient } from '../support/client.js';
import { useStack } from '../support/one-process.js';
import { button, composer, inspect, pageOf, say, see } from './inspect.js';
import { fillSession } from './long-session.js';
import { useRelay } from './relay.js';
import { useBrowser } from './support.js';

const words = ['One ', 'two ', 'three ', 'four.'];
let held: Promise<void> | undefined;
const world = useStack({
  async script() {
    await held;
    return { text: words.join('') };
  },
});
const relay = useRelay(world);
const browser = useBrowser(relay);

const transcript = (page: Page) => page.locator('.bubble, .prose').allTextContents();
const settled = (page: Page, expected: string[]) =>
  eventually(
    async () =>
      (await page.locator('[aria-busy=true]').count()) === 0 &&
      String(await transcript(page)) === String(expected),
    `a conversation of ${expected}`,
  );

/** A turn whose reply the test streams word by word, so that nothing depends on timing. */
async function slowTurn(session: SessionClient) {
  let finish: () => void;
  held = new Promise((resolve) => (finish = resolve));
  await session.say('Count.').expect(202);
  const { turnId } = await session.agent('criativo');
  const source = {
    projectId: session.projectId,
    sessionId: session.id,
    agent: 'criativo',
    turnId,
    callId: 'call',
  };
  const streamUntilSeen = (page: Page, word: number, expected: string) =>
    eventually(async () => {
      world.stack.runtime.deltas.publish({
        ...source,
        offset: words.slice(0, word).join('').length,
        text: words[word],
      });
      return (await transcript(page)).at(-1) === expected;
    }, expected);
  return { streamUntilSeen, finish };
}

test('a reload in mid-stream repeats nothing, loses nothing, and keeps the half-typed message', async () => {
  const session = await world.client.newSession();
  const page = await browser.signedIn(pageOf(session));
  const { streamUntilSeen, finish } = await slowTurn(session);
  await streamUntilSeen(page, 0, 'One');
  await composer(page).fill('And also');
  await page.reload();
  await streamUntilSeen(page, 1, '… two');
  finish();
  await settled(page, ['Count.', 'One two three four.']);
  expect(await composer(page).inputValue()).toBe('And also');
});

test('a dropped connection is announced, and what happened meanwhile arrives once', async () => {
  browser.tolerate(/net::ERR_/);
  const session = await world.client.newSession();
  const page = await browser.signedIn(pageOf(session));
  const { streamUntilSeen, finish } = await slowTurn(session);
  await streamUntilSeen(page, 0, 'One');

  relay.cut();
  await see(page, 'Reconnecting');
  await composer(page).fill('Still there?');
  await composer(page).press('Enter');
  await see(page, 'Mutirão is not answering');
  await inspect(page, 'session-offline');
  finish();
  await session.idle();

  relay.mend();
  await settled(page, ['Count.', 'One two three four.']);
  await button(page, 'Send').click();
  await settled(page, ['Count.', 'One two three four.', 'Still there?', 'One two three four.']);
});

test('a message whose acknowledgement is lost is recorded once', async () => {
  browser.tolerate(/net::ERR_/);
  const session = await world.client.newSession();
  const page = await browser.signedIn(pageOf(session));
  await page.route('**/messages', (route) => route.fetch().then(() => route.abort()), { times: 1 });
  await say(page, 'Once.');
  expect(await session.events('chat.message')).toHaveLength(1);
});

test('tabs stay in step, and more of them than a host has connections do not starve each other', async () => {
  const session = await world.client.newSession();
  const page = await browser.signedIn(pageOf(session));
  // Headless tabs all count as visible, so the test hides them as a browser would.
  const setHidden = (tab: Page, value: boolean) =>
    tab.evaluate((value) => {
      Object.defineProperty(document, 'hidden', { value, configurable: true });
      document.dispatchEvent(new Event('visibilitychange'));
    }, value);
  const tabs: Page[] = [];
  while (tabs.length < 7) {
    if (tabs.length > 0) await setHidden(tabs.at(-1), true);
    tabs.push(await page.context().newPage());
    await tabs.at(-1).goto(pageOf(session));
    await composer(tabs.at(-1)).waitFor();
  }

  await say(page, 'Hello.');
  await setHidden(tabs[0], false);
  for (const tab of [page, tabs.at(-1), tabs[0]]) await settled(tab, ['Hello.', 'One two three four.']);
});

test('someone who is reading further up is not moved by what arrives', async () => {
  const session = await world.client.newSession();
  await fillSession(world.stack, session, 10);
  const page = await browser.signedIn(pageOf(session));
  const reading = page.getByText('Message 3.');
  await reading.scrollIntoViewIfNeeded();
  await button(page, 'Jump to the latest').waitFor();
  const { y } = await reading.boundingBox();
  const { streamUntilSeen, finish } = await slowTurn(session);
  await streamUntilSeen(page, 0, 'One');
  finish();
  await see(page, 'four.');
  expect(Math.abs((await reading.boundingBox()).y - y)).toBeLessThan(2);
});

test('a session of 5,000 events opens at its end, and scrolls back through every message in order', async () => {
  const session = await world.client.newSession();
  await fillSession(world.stack, session, 1_000);
  const page = await browser.signedIn(pageOf(session));
  await see(page, 'Reply 1000.');
  expect((await transcript(page)).length).toBeLessThan(200);

  await page.waitForFunction(
    () => {
      const scroller = document.querySelector('.conversation-scroller');
      scroller.scrollTop = -scroller.scrollHeight;
      return scroller.querySelector('.bubble').textContent === 'Message 1.';
    },
    undefined,
    { timeout: 60_000 },
  );
  const openings = await page.evaluate(() =>
    [...document.querySelectorAll('.bubble, .prose')].map(({ textContent }) => textContent.split('.')[0]),
  );
  expect(openings).toEqual(
    Array.from({ length: 1_000 }, (_, index) => [`Message ${index + 1}`, `Reply ${index + 1}`]).flat(),
  );
});
