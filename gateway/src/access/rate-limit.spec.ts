import { RateLimit } from './rate-limit.js';

function limitOf(perMinute: number) {
  const clock = { ms: 1_000 };
  const limit = new RateLimit(perMinute, 'tries', () => clock.ms);
  /** The seconds to wait, or 0 if it was let through. */
  function take(key: string): number {
    let seconds = 0;
    try {
      limit.take(key, { setHeader: (_, value) => (seconds = Number(value)) as never });
    } catch (error) {
      expect(error).toMatchObject({ code: 'rate_limited' });
    }
    return seconds;
  }
  return { clock, take };
}

it("allows a minute's worth at once, and one more after the wait that it names, however often it was refused", () => {
  const { clock, take } = limitOf(3);
  expect(['a', 'a', 'a', 'a', 'a', 'b'].map(take)).toEqual([0, 0, 0, 20, 20, 0]);
  clock.ms += 20_000;
  expect(['a', 'a'].map(take)).toEqual([0, 20]);
  clock.ms += 3_600_000;
  expect(['a', 'a', 'a', 'a'].map(take)).toEqual([0, 0, 0, 20]);
});

it('remembers a bounded number of keys, the busy ones last of all', () => {
  const { take } = limitOf(1);
  ['idle', 'busy'].forEach(take);
  for (let key = 0; key < 10_000; key++) take(key % 1_000 === 500 ? 'busy' : String(key));
  for (let key = 0; key < 100; key++) take(`more ${key}`);
  expect(['idle', 'busy'].map(take)).toEqual([0, 60]);
});
