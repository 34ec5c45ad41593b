import axe from 'axe-core';
import { type Browser, type BrowserContextOptions, chromium, type Locator, type Page } from 'playwright-core';

import { Access } from '#access';
import type { Stack } from '#launcher';
import { findBrowser } from '#site';
import { eventually } from '../support/client.js';

export const phone = { width: 390, height: 844 };
export const desktop = { width: 1280, height: 800 };

export const signInLink = ({ runtime, url }: Stack) => new Access(runtime.log).signInLink(url);

export async function launchChromium(): Promise<Browser> {
  const executablePath = await findBrowser();
  if (!executablePath) throw new Error('The browser tests need Chromium on PATH: apt-get install chromium');
  return chromium.launch({ executablePath });
}

/**
 * Chromium for the tests of one file, against the stack from `useStack()`. A test fails if one of its pages logs
 * an error, throws, or asks for anything but the gateway and the live sites.
 */
export function useBrowser(world: { stack: Stack }) {
  let browser: Browser;
  let problems: string[] = [];
  let tolerated: RegExp[] = [];

  beforeAll(async () => {
    browser = await launchChromium();
  });
  afterEach(async () => {
    const unexpected = problems.filter((problem) => !tolerated.some((pattern) => pattern.test(problem)));
    await Promise.all(browser.contexts().map((context) => context.close()));
    [problems, tolerated] = [[], []];
    expect(unexpected).toEqual([]);
  });
  afterAll(() => browser?.close());

  /** A tab in a new profile. Paths given to `goto` are the gateway's. */
  async function signedOut(options: BrowserContextOptions = {}): Promise<Page> {
    const baseURL = world.stack.url;
    const context = await browser.newContext({
      baseURL,
      viewport: desktop,
      locale: 'en-US',
      reducedMotion: 'reduce',
      ...options,
    });
    context.setDefaultTimeout(30_000);
    context.on('console', (message) => message.type() === 'error' && problems.push(message.text()));
    context.on('weberror', (error) => problems.push(String(error.error().stack)));
    context.on('request', (request) => {
      const { protocol, origin } = new URL(request.url());
      if (protocol.startsWith('http') && ![baseURL, world.stack.runtime.sitesUrl].includes(origin))
        problems.push(`Asked for ${request.url()}`);
    });
    return context.newPage();
  }

  async function signedIn(path?: string, options?: BrowserContextOptions): Promise<Page> {
    const page = await signedOut(options);
    await page.goto(await signInLink(world.stack));
    if (path) await page.goto(path);
    return page;
  }

  /** For this test only. Chromium logs every 4xx, 5xx and failed request as an error. */
  const tolerate = (pattern: RegExp) => void tolerated.push(pattern);

  return { signedIn, signedOut, tolerate };
}

/** No serious or critical axe violation in either theme, and nothing that makes the page scroll sideways. */
export async function expectAccessible(page: Page, frame = page.mainFrame()): Promise<void> {
  // Evaluated, since the content security policy would refuse a script tag.
  if (!(await frame.evaluate('"axe" in window'))) await frame.evaluate(axe.source);
  for (const colorScheme of ['dark', 'light'] as const) {
    await page.emulateMedia({ colorScheme });
    const { violations } = await frame.evaluate<axe.AxeResults>(
      'axe.run({ iframes: false, preload: false, resultTypes: ["violations"] })',
    );
    const serious = violations
      .filter(({ impact }) => impact === 'serious' || impact === 'critical')
      .flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id} (${colorScheme}): ${html}`));
    expect(serious).toEqual([]);
  }
  const overflowing = await frame.evaluate(
    '[...document.querySelectorAll("html, main")].some((box) => box.scrollWidth > box.clientWidth)',
  );
  expect({ overflowing }).toEqual({ overflowing: false });
}

/** Waits for it, since a page's facts are fetched a moment after the events that change them. */
export async function expectCount(locator: Locator, count: number): Promise<void> {
  await eventually(async () => (await locator.count()) === count, `${count} of ${locator}`);
}
