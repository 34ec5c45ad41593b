import { debianMirrors } from './debian-package.js';

it("takes Debian mirrors from apt's own sources, the likeliest first", () => {
  const printed = [
    'http://vendor.test/deb/dists/stable/main/binary-amd64',
    'http://vendor.test/node/dists/nodistro/main/binary-amd64',
    'http://mirror.test/security/dists/bookworm-security/main/binary-amd64',
    'http://mirror.test/debian/dists/bookworm/main/binary-amd64',
    'http://mirror.test/debian/dists/bookworm/main/binary-all',
  ].map((folder) => `'${folder}/Packages.xz' some_name 0`);
  expect(debianMirrors(printed.join('\n'), 'bookworm')).toEqual([
    'http://mirror.test/debian',
    'http://vendor.test/deb',
  ]);
});
