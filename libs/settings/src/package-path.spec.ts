import { existsSync } from 'node:fs';
import { packagePath } from '#settings';

it('finds files from the root of the package', () => {
  expect(existsSync(packagePath('libs', 'settings', 'src', 'package-path.ts'))).toBe(true);
});
