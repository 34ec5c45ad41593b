import fc from 'fast-check';
import { onlyMatch } from './only-match.js';
import { plain, TextFile } from './text-file.js';

it('never changes a byte outside the match', () => {
  const text = fc.string({ unit: fc.constantFrom('a', ' ', 'é', '🥖', '🥐', '$&', '\n', '\r\n') });
  const mark = fc.constantFrom('', '\ufeff');
  fc.assert(
    fc.property(mark, text, text, text, text, (bom, before, inside, after, replacement) => {
      const [head, match] = [bom + before, `<${inside}>`];
      const file = TextFile.of(Buffer.from(head + match + after))!;
      const { start, end } = onlyMatch('a.html', file.text, plain(match));
      const edited = Buffer.from(file.replace(start, end, plain(replacement))).toString();
      expect(edited.slice(0, head.length)).toBe(head);
      expect(edited.slice(edited.length - after.length)).toBe(after);
      expect(plain(edited.slice(head.length, edited.length - after.length))).toBe(plain(replacement));
    }),
    { seed: 7, numRuns: 500 },
  );
});
