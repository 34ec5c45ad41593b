import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { createServer, type AddressInfo } from 'node:net';
import sharp from 'sharp';
import { packagePath } from '#settings';
import { Browser } from '../../libs/site/src/build/index.js';
import { useFolders } from '../support/folders.js';

const folder = useFolders();
const plain = packagePath('test/sites/fixtures/plain');
const browser = new Browser();
afterAll(() => browser.close());

it("shows a page with the build's own styles, clipped at 1,568 px", async () => {
  const build = await folder({
    'pão/index.html': '<link rel="stylesheet" href="a.css">',
    'pão/a.css':
      'body { height: 9000px; background: blue } @media (width < 400px) { body { background: red } }',
  });
  const narrow = sharp(await browser.screenshot(build, '/pão', { phone: true }));
  expect([(await narrow.metadata()).width, (await narrow.stats()).dominant.r]).toEqual([360, 248]);
  const shot = sharp(await browser.screenshot(build, '/pão'));
  expect(await shot.metadata()).toMatchObject({ format: 'jpeg', width: 1280, height: 1568 });
  expect((await shot.stats()).dominant).toEqual({ r: 8, g: 8, b: 248 });
  expect(await browser.screenshot(build, '/absent')).toBeUndefined();
});

it('lets a page reach no other port', async () => {
  let connections = 0;
  const listener = createServer((socket) => void (connections++, socket.destroy()));
  await once(listener.listen(0, '127.0.0.1'), 'listening');
  const at = `127.0.0.1:${(listener.address() as AddressInfo).port}`;
  // The page changes colour once every attempt has ended, so the count is not read too early.
  const build = await folder({
    'index.html': `<link rel="preconnect" href="http://${at}"><img src="http://${at}/a.png"><script>
      const socket = new Promise((end) => (new WebSocket('ws://${at}').onclose = end));
      const attempts = Promise.allSettled([fetch('http://${at}'), socket]);
      document.images[0].decode = () => attempts.then(() => (document.body.style.background = 'blue'));
    </script>`,
  });
  const shot = await browser.screenshot(build, '/').finally(() => listener.close());
  expect((await sharp(shot).stats()).dominant).toEqual({ r: 8, g: 8, b: 248 });
  expect(connections).toBe(0);
});

it('gives up on a page that hangs, and works after that and after closing', async () => {
  const impatient = new Browser({ pageMs: 1_000 });
  const build = await folder({ 'index.html': '<script>for (;;);</script>' });
  expect(await impatient.screenshot(build, '/').finally(() => impatient.close())).toBeUndefined();
  await browser.close();
  expect(await browser.screenshot(plain, '/')).toBeDefined();
});

it('starts again when it has died', async () => {
  await browser.screenshot(plain, '/');
  const ours = execFileSync('pgrep', ['-P', String(process.pid), '-f', 'remote-debugging-pipe'], {
    encoding: 'utf8',
  });
  for (const pid of ours.trim().split('\n')) process.kill(Number(pid), 'SIGKILL');
  expect(await browser.screenshot(plain, '/')).toBeDefined();
});

it('does not start again for a visit that was under way when it was closed', async () => {
  const shot = browser.screenshot(await folder({ 'index.html': '<script>for (;;);</script>' }), '/');
  await browser.close();
  expect(await shot).toBeUndefined();
  expect(() => execFileSync('pgrep', ['-P', String(process.pid), '-f', 'remote-debugging-pipe'])).toThrow();
});

it('does without a browser', async () => {
  const { env } = process;
  process.env = { PATH: await folder() };
  expect(await new Browser().screenshot(plain, '/').finally(() => (process.env = env))).toBeUndefined();
});

it('reports serious faults that the static check does not', async () => {
  const build = await folder({
    'index.html': '<html lang="en"><img src="a.png"><button></button><button></button>',
  });
  expect(await browser.accessibility(build, ['/', '/absent'])).toEqual([
    {
      category: 'accessibility',
      page: '/',
      subject: 'button-name',
      detail: expect.stringContaining('<button>'),
    },
  ]);
  expect(await browser.accessibility(plain, ['/', '/menu.html'])).toEqual([]);
});
