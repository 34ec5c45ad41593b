import { useFolders } from '../../../../../test/support/folders.js';
import { serveSites, type SiteServer } from './serve-sites.js';

const folder = useFolders();
let server: SiteServer;
let origin: string;

beforeAll(async () => {
  const builds: Record<string, string> = {
    live: await folder({
      'index.html': '<body>home</body>',
      'about/index.html': 'about',
      'menu.html': 'menu',
      'pão 100%.html': 'bread',
      '404.html': 'lost',
      'style.css': 'live style',
      '.env': 'secret',
      '.well-known/a.txt': 'known',
    }),
    preview: await folder({ 'index.html': 'preview', 'style.css': 'preview style' }),
  };
  server = await serveSites({
    host: '127.0.0.1',
    port: 0,
    defaultName: () => 'live',
    directoryOf: async (name) => builds[name],
    inject: (request, name) => (request.headers.cookie ? `<i>${name}</i>` : undefined),
    own: { '/own.js': { type: 'text/javascript', body: 'ours' } },
  });
  origin = `http://127.0.0.1:${server.port}`;
});
afterAll(() => server.close());

const get = (path: string, headers = {}) => fetch(origin + path, { headers, redirect: 'manual' });
const text = async (path: string, headers = {}) => (await get(path, headers)).text();

it.each([
  ['/about/', 200, 'about'],
  ['/menu?x=1', 200, 'menu'],
  ['/_/live/menu.html', 200, 'menu'],
  ['/_/preview/', 200, 'preview'],
  ['/pão 100%25', 200, 'bread'],
  ['/pão 100%25.html'.normalize('NFD'), 200, 'bread'],
  ['/.well-known/a.txt', 200, 'known'],
  ['/own.js', 200, 'ours'],
  ...['/absent', '/.env', '/menu.html/x', '/%ff', '/%00', '/about/..%2f.env'].map(
    (path) => [path, 404, 'lost'] as const,
  ),
  ['/_/preview/menu', 404, 'There is no such page.'],
  ['/_/other/', 404, 'Nothing is published here.'],
])('answers %s with %d, never to be cached', async (path, status, body) => {
  const response = await get(path);
  expect([response.status, await response.text()]).toEqual([status, body]);
  expect([response.headers.get('cache-control'), response.headers.get('etag')]).toEqual(['no-store', null]);
});

it.each([
  ['/about?x=1', '/about/?x=1'],
  ['//about', '/about/'],
  ['/_/live/about', '/_/live/about/'],
  ['/_/preview', '/_/preview/'],
])('sends %s to %s', async (path, location) => {
  expect((await get(path)).headers.get('location')).toBe(location);
});

it("keeps a page's root-relative requests in its own build", async () => {
  const referer = `${origin}/_/preview/deep/page`;
  expect((await get('/style.css?v=1', { referer })).headers.get('location')).toBe('/_/preview/style.css?v=1');
  expect(await text('/own.js', { referer })).toBe('ours');
  expect(await text('/style.css', { referer: 'http://elsewhere.test/_/preview/' })).toBe('live style');
});

it('adds markup to pages alone', async () => {
  const texts = await Promise.all(
    ['/', '/absent', '/style.css'].map((path) => text(path, { cookie: 'a=1' })),
  );
  expect(texts).toEqual(['<body>home<i>live</i></body>', 'lost<i>live</i>', 'live style']);
  expect(await text('/')).toBe('<body>home</body>');
});

it('serves ranges, and refuses writes and service workers', async () => {
  const part = await get('/style.css', { range: 'bytes=5-' });
  expect([part.status, part.headers.get('content-type'), await part.text()]).toEqual([
    206,
    'text/css; charset=utf-8',
    'style',
  ]);
  expect((await fetch(origin, { method: 'POST' })).status).toBe(405);
  expect((await get('/style.css', { 'service-worker': 'script' })).status).toBe(403);
});
