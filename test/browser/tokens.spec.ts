import { readFileSync } from 'node:fs';
import { strFromU8, unzipSync } from 'fflate';
import type { Page } from 'playwright-core';
import { walkExample } from '#launcher';
import { packagePath } from '#settings';
import { eventually, ownerToken } from '../support/client.js';
import { useStack } from '../support/one-process.js';
import { button, inspect, see } from './inspect.js';
import { expectAccessible, useBrowser } from './support.js';

const world = useStack();
const { client } = world;
const browser = useBrowser(world);

const sample = (file: string) => packagePath('libs/render/src/tokens/samples', file);

async function expectButtonColour(page: Page, colour: string): Promise<void> {
  const primary = page.frameLocator('iframe').locator('.btn-primary:visible').first();
  // The frame is replaced when the tokens change.
  const shown = () =>
    primary.evaluate((element) => getComputedStyle(element).backgroundColor).catch(() => '');
  await eventually(async () => (await shown()) === colour, `a button in ${colour}`);
}

async function drop(page: Page, name: string, content: string): Promise<void> {
  await page.evaluate(`{
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([${JSON.stringify(content)}], ${JSON.stringify(name)}));
    document.body.dispatchEvent(new DragEvent('drop', { dataTransfer, bubbles: true }));
  }`);
}

test('a file of tokens dresses the prototype wherever it shows, until it is removed', async () => {
  const { projectId } = await walkExample({ url: client.url, token: ownerToken }, () => undefined);
  const project = `/api/projects/${projectId}`;
  const page = await browser.signedIn(`/projects/${projectId}/prototype`);
  await expectButtonColour(page, 'rgb(67, 72, 200)');

  await button(page, 'Design tokens').click();
  const [chooser] = await Promise.all([
    page.waitForEvent('filechooser'),
    button(page, 'Choose a file').click(),
  ]);
  await chooser.setFiles(sample('orchard.css'));
  await page.getByRole('row', { name: /^--primary .* --accent-fill/ }).waitFor();
  await see(page, /--font-mono \(line \d+\) needs --font-from-a-loader/);
  await inspect(page, 'tokens');
  await button(page, 'Done').click();
  await expectButtonColour(page, 'rgb(24, 98, 64)');
  await page.emulateMedia({ colorScheme: 'dark' });
  await expectButtonColour(page, 'rgb(110, 207, 142)');

  browser.tolerate(/422/);
  await drop(page, 'broken.css', ':root {\n--primary: "red }');
  await see(page, 'Line 2 is not valid CSS');
  await expectButtonColour(page, 'rgb(110, 207, 142)');

  // Someone else's change reaches the open page, and a brand with one theme keeps it in the dark.
  const content = readFileSync(sample('workshop.tokens.json'), 'utf8');
  await client.send('put', `${project}/tokens`, { file: 'workshop.tokens.json', content }).expect(200);
  await expectButtonColour(page, 'rgb(255, 204, 0)');
  await see(page, 'prototypes stay light');

  const exported = async (format: string) =>
    (await client.get(`${project}/export?format=${format}`).responseType('blob').expect(200)).body;
  const html = String(await exported('prototype'));
  expect(strFromU8(unzipSync(await exported('markdown'))['prototype.html'])).toBe(html);
  const offline = await browser.signedOut();
  await offline.setContent(html);
  expect(
    await offline.evaluate('getComputedStyle(document.body).getPropertyValue("--color-yellow-400")'),
  ).toBe('rgb(255 204 0)');
  await expectAccessible(offline);

  await button(page, 'Remove').click();
  await expectButtonColour(page, 'rgb(160, 166, 255)');
  expect((await client.get(`${project}/tokens`)).body).toEqual({ tokens: null });

  const { projectId: empty } = await client.newSession();
  const early = await browser.signedIn(`/projects/${empty}/prototype`, { locale: 'pt-BR' });
  await button(early, 'Tokens de design').waitFor();
  await drop(early, 'marca.css', ':root { --cor-primaria: teal }');
  await see(early, 'os protótipos ficam sempre claros');
});
