import { siteOf } from '#settings';
import { isInScope } from './scope.js';

const built = siteOf('a', { path: '/a', build: 'make' });

it.each(['index.html', 'src/app.js', 'src/_data/site.json', 'public/clock.json', 'README.md'])(
  'has %s in the default scope',
  (path) => expect(isInScope(built, path)).toBe(true),
);

it.each([
  ...['.github/a.yml', 'src/.npmrc', 'package.json', 'a/package.json', 'pnpm-lock.yaml', 'yarn.lock'],
  ...['any.config.mjs', 'tsconfig.json', '_config.yml', 'Makefile', 'build.js', 'dist/a.html', '../a.html'],
])('leaves %s out of it', (path) => expect(isInScope(built, path)).toBe(false));

it('has the scripts of a site with no build', () => {
  expect(isInScope(siteOf('a', { path: '/a' }), 'app.js')).toBe(true);
});

it('matches a given scope by whole names', () => {
  const site = siteOf('a', { path: '/a', scope: ['src', 'index.html'] });
  const paths = ['src/a', 'index.html', 'src2/a', 'src/../b'];
  expect(paths.filter((path) => isInScope(site, path))).toEqual(['src/a', 'index.html']);
});
