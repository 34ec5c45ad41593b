import { packagePath } from '#settings';
import { useFolders, type Files } from '../../../../../test/support/folders.js';
import { inspectBuild } from './inspect-build.js';

const folder = useFolders();
const page = (body = '') =>
  `<!doctype html><title>Page</title><meta name="description" content="About it">${body}`;

async function findingsIn(files: Files) {
  const { findings } = await inspectBuild(await folder(files));
  return findings.map(({ page, category, subject }) => `${page} ${category} ${subject}`.trim());
}

it('lists the pages of a sound site, and no finding', async () => {
  expect(await inspectBuild(packagePath('test/sites/fixtures/plain'))).toEqual({
    pages: ['/', '/menu.html'],
    findings: [],
  });
});

it('resolves links as the server does', async () => {
  const links = [
    '..',
    '/menu',
    '/about',
    '../p%C3%A3o doce.html?a#b',
    '#top',
    'mailto:a@b.test',
    '//other.test/x',
    'http://[',
  ];
  const broken = ['gone', './gone#again', '/menu/', '/Menu.html'];
  expect(
    await findingsIn({
      'index.html': page(
        '<base href="/about/"><a href="index.html"></a><link rel="stylesheet" href="a.css">',
      ),
      'menu.html': page(),
      'pão doce.html': page(),
      'about/index.html': page([...links, ...broken].map((href) => `<a href="${href}">x</a>`).join('')),
    }),
  ).toEqual([
    '/ broken_link /about/a.css',
    '/about/ broken_link /about/gone',
    '/about/ broken_link /menu/',
    '/about/ broken_link /Menu.html',
  ]);
});

it('finds missing images and alt text', async () => {
  const body = `<img src="a,b.png" alt=""><img src="a,b.png"><img src="/gone.png" alt="Gone">
    <img alt="Set" srcset="a,b.png 1x,big.png 2x, data:image/png;base64,AAAA 3x">`;
  expect(await findingsIn({ 'index.html': page(body), 'a,b.png': '' })).toEqual([
    '/ missing_image /gone.png',
    '/ missing_image /big.png',
    '/ alt_text a,b.png',
  ]);
});

it('wants a title and a description, but not of a redirect or a fragment', async () => {
  expect(
    await findingsIn({
      'index.html': '<!doctype html><title> </title><svg><title>Icon</title></svg>',
      'old.html': '<!doctype html><meta http-equiv="refresh" content="0; url=/gone">',
      'verify.html': 'code: 123',
    }),
  ).toEqual(['/ title', '/ description', '/old.html broken_link /gone']);
});
