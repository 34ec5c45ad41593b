import { setImmediate as settle } from 'node:timers/promises';
import fc from 'fast-check';
import { ModelSlots } from './model-slots.js';

const step = fc.oneof(fc.constantFrom('a', 'b', 'c'), fc.nat(20));

it('keeps within the bound and each share, and lets nobody wait while there is room', () =>
  fc.assert(
    fc.asyncProperty(
      fc.integer({ min: 1, max: 5 }),
      fc.array(step, { size: 'medium' }),
      async (bound, steps) => {
        const slots = new ModelSlots(bound);
        const calls: { subject: string; abort: AbortController; release?: () => void }[] = [];
        // A letter is a call from that project. A number ends a call, whether it runs or waits.
        for (const next of steps) {
          if (typeof next === 'string') {
            const call: (typeof calls)[number] = { subject: next, abort: new AbortController() };
            calls.push(call);
            void slots.take(next, call.abort.signal).then((release) => (call.release = release));
          } else {
            const [ended] = calls.splice(next % (calls.length || 1), 1);
            ended?.abort.abort();
            ended?.release?.();
          }
          await settle();

          const running = calls.filter(({ release }) => release);
          expect(slots.inFlight).toBe(running.length);
          expect(running.length).toBeLessThanOrEqual(bound);
          for (const { subject, release } of calls) {
            const own = running.filter((call) => call.subject === subject).length;
            expect(own).toBeLessThanOrEqual(Math.ceil(bound / 2));
            if (!release) expect(running.length === bound || own === Math.ceil(bound / 2)).toBe(true);
          }
        }
      },
    ),
    { seed: 1, numRuns: 60 },
  ));
