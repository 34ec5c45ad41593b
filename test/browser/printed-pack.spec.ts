import { walkExample } from '../../libs/launcher/src/example/walk.js';
import { allExports } from '../support/all-exports.js';
import { ownerToken } from '../support/client.js';
import { useStack } from '../support/one-process.js';
import { awkwardly, plannedWorld } from '../support/planned-world.js';
import { expectAccessible, phone, useBrowser } from './support.js';

const world = useStack();
const browser = useBrowser(world);

/** A4 less the page's margins, in CSS pixels. Letter is wider. */
const printedWidth = 665;

it('shows the worked example in the browser, styled under its policy, and prints it', async () => {
  const { projectId } = await walkExample({ url: world.stack.url, token: ownerToken }, () => undefined);
  const page = await browser.signedIn(`/api/projects/${projectId}/export?format=html&inline=true`);

  expect(await page.locator('h2').allInnerTexts()).toEqual([
    'Scope',
    'Still to settle',
    'Stories in this release',
    'Rules',
    'Architecture',
    'Decisions',
    'Execution plan',
  ]);
  expect(await page.locator('figure svg').count()).toBe(2);
  expect(await page.evaluate('getComputedStyle(document.querySelector("header")).breakAfter')).toBe('page');
  for (const format of ['A4', 'Letter']) {
    const pages = (await page.pdf({ format })).toString('latin1').match(/\/Type \/Page\b/g);
    expect(pages.length).toBeGreaterThan(5);
  }
});

it('keeps long, Chinese and Arabic text inside its box, on paper and on a phone', async () => {
  const page = await browser.signedOut({ offline: true, viewport: { width: printedWidth, height: 900 } });
  await page.setContent(allExports(plannedWorld({ say: awkwardly(), modules: 7 }))['pack.html']);
  await page.emulateMedia({ media: 'print' });

  expect(await page.locator('foreignObject').count()).toBe(3 + 7);
  const spilling =
    await page.evaluate(`[...document.querySelectorAll('html, td, dd, h1, h4, foreignObject div')]
    .filter((box) => box.scrollWidth > box.clientWidth + 1 || (box.matches('div') && box.scrollHeight > box.clientHeight))
    .map((box) => box.outerHTML.slice(0, 200))`);
  expect(spilling).toEqual([]);
  const arabic = page.locator('h4 bdi', { hasText: /^ورشة/ }).first();
  expect(await arabic.evaluate((title) => title.matches(':dir(rtl)'))).toBe(true);

  await page.emulateMedia({ media: 'screen' });
  await page.setViewportSize(phone);
  await expectAccessible(page);
});
