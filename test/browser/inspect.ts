import { join } from 'node:path';
import type { Page } from 'playwright-core';
import { eventually } from '../support/client.js';
import { desktop, expectAccessible, phone } from './support.js';

const screenshots = process.env.MUTIRAO_SCREENSHOTS || undefined;
export const screenshotPath = (name: string) => screenshots && join(screenshots, name);

/** Checks a screen at both widths. With MUTIRAO_SCREENSHOTS set to a folder, it also saves pictures there. */
export async function inspect(page: Page, name: string): Promise<void> {
  for (const [size, viewport] of Object.entries({ phone, desktop })) {
    await page.setViewportSize(viewport);
    await expectAccessible(page);
    for (const colorScheme of screenshots ? (['dark', 'light'] as const) : []) {
      await page.emulateMedia({ colorScheme });
      await page.screenshot({ path: screenshotPath(`${name}-${size}-${colorScheme}.png`) });
    }
  }
}

export const button = (page: Page, name: string | RegExp) => page.getByRole('button', { name, exact: true });
export const see = (page: Page, text: string | RegExp) =>
  page.getByText(text).filter({ visible: true }).first().waitFor();
export const composer = (page: Page) => page.getByRole('textbox', { name: 'Message' });
export const pageOf = ({ path }: { path: string }) => path.replace('/api', '');

export async function say(page: Page, text: string): Promise<void> {
  await composer(page).fill(text);
  await composer(page).press('Enter');
  await eventually(async () => (await composer(page).inputValue()) === '', 'an empty composer');
}
