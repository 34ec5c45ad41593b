import fc from 'fast-check';
import { packDirectory } from './pack-directory.js';

describe('packDirectory', () => {
  it.each([
    [1, 'Roda Livre', 'specs/001-roda-livre'],
    [12, '  Orçamento & aprovação! ', 'specs/012-orcamento-aprovacao'],
    [3, 'Owner’s view', 'specs/003-owners-view'],
    [4, '../../etc', 'specs/004-etc'],
    [5, '自行车修理', 'specs/005-feature'],
    [1000, 'ورشة', 'specs/1000-feature'],
    [6, `${'a'.repeat(47)} b`, `specs/006-${'a'.repeat(47)}`],
  ])('names feature %d, "%s"', (number, name, directory) => {
    expect(packDirectory({ id: 'f', number, name })).toBe(directory);
  });

  it('keeps the directory that a delivery gave the feature', () => {
    expect(packDirectory({ id: 'f', number: 1, name: 'A', directory: 'specs/014-a' })).toBe('specs/014-a');
  });

  it('gives a short, well-formed slug for any name', () => {
    fc.assert(
      fc.property(fc.string({ unit: 'binary', maxLength: 300, size: 'max' }), (name) => {
        expect(packDirectory({ id: 'f', number: 1, name })).toMatch(/^specs\/001(?=.{2,49}$)(-[a-z0-9]+)+$/);
      }),
    );
  });
});
