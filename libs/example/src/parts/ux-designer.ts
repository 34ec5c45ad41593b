import type { Reply } from '#scripted-model';
import { examplePrototype } from '../prototype.js';
import type { Transcript } from '../transcript.js';

export function uxDesigner({ shown, saved }: Transcript): Reply {
  if (saved('propose_prototype').length > 0 || shown('prototype').length > 0) {
    return { text: 'Nothing here changes a screen, so the prototype stands as it is.' };
  }
  return {
    text:
      'I followed one green city bike from booking to collection. The customer’s page answers “is my bike ready?” in its heading, and the amount is on the approve button, so the yes is to a price.\n\n' +
      'Book a service as a customer first, then follow the Staff link in the footer to see the same day from the workshop.',
    calls: [{ name: 'propose_prototype', input: examplePrototype() }],
  };
}
