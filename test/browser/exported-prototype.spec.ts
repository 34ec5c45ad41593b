import { join } from 'node:path';
import { pathToFileURL } from 'node:url';

import { useFolders } from '../support/folders.js';
import { finished } from '../support/processes.js';
import { launchChromium } from './support.js';

const newFolder = useFolders();

it("reaches every screen of the example's pack by clicking, offline and with scripts off", async () => {
  const folder = await newFolder();
  expect((await finished(['example', '--out', 'pack'], {}, folder)).code).toBe(0);

  const browser = await launchChromium();
  try {
    const page = await browser.newPage({ javaScriptEnabled: false, offline: true });
    await page.goto(pathToFileURL(join(folder, 'pack', 'prototype.html')).href);
    const headings = new Set<string>();
    const heading = page.locator('[data-screen] h1:visible');
    const links = page.locator('[data-screen] a[href^="#"]:visible');

    // Depth first, by the product's own links and the browser's Back.
    const reached = new Set(['#book']);
    const explore = async () => {
      headings.add(await heading.first().innerText());
      for (const link of await links.all()) {
        const target = await link.getAttribute('href');
        if (reached.has(target)) continue;
        reached.add(target);
        await link.click();
        await explore();
        await page.goBack();
      }
    };
    await explore();
    expect([reached.size, headings.size]).toEqual([9, 9]);
  } finally {
    await browser.close();
  }
});
