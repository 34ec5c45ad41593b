import { join } from 'node:path';
import { packagePath, siteOf } from '#settings';
import { useFolders } from '../../../../../test/support/folders.js';
import { proposeSite } from './propose-site.js';

const folder = useFolders();
const copied = { scope: ['src', 'public'], media: 'public/media', changelog: 'public/CHANGELOG.md' };

it.each([
  ['plain', { name: 'Plain', output: '.', media: 'media', changelog: 'CHANGELOG.md' }],
  ['astro', { name: 'Riverside Pottery', build: 'npm run build', output: 'dist', ...copied }],
  ['eleventy', { name: 'Hillside Garden', build: 'pnpm run build', output: '_site', ...copied }],
])('proposes a valid entry for %s', async (name, expected) => {
  expect(siteOf(name, await proposeSite(packagePath('test/sites/fixtures', name)))).toMatchObject(expected);
});

it("reads a Vite site's folders, and its workspace's package manager", async () => {
  const repository = await folder({
    '.git/HEAD': '',
    'pnpm-workspace.yaml': '',
    'pnpm-lock.yaml': '',
    'web/index.html': '',
    'web/package.json': '{ "scripts": { "build": "vite build" } }',
    'web/vite.config.js': 'export default { publicDir: "static", build: { outDir: "./out/" } }',
  });
  expect(await proposeSite(join(repository, 'web'))).toMatchObject({
    build: 'pnpm run build',
    output: 'out',
    scope: ['index.html', 'src', 'static'],
    changelog: 'static/CHANGELOG.md',
  });
});

it('finds plain pages in a subfolder, and refuses a folder that is not there', async () => {
  const path = await folder({ 'docs/index.html': '', 'docs/img/a.png': '' });
  expect(await proposeSite(path)).toMatchObject({
    output: 'docs',
    media: 'docs/img',
    changelog: 'docs/CHANGELOG.md',
  });
  await expect(proposeSite(join(path, 'absent'))).rejects.toMatchObject({ reason: 'no_site' });
});
