// How a session of 5,000 events opens and scrolls in Chromium. It prints figures, and asserts no times.
import { cpus } from 'node:os';
import { pageOf } from '../browser/inspect.js';
import { fillSession } from '../browser/long-session.js';
import { useBrowser } from '../browser/support.js';
import { useStack } from '../support/one-process.js';
import { spread } from './figures.js';

const world = useStack();
const browser = useBrowser(world);
const runs = 5;
const pixelsPerFrame = 100;

/** Runs in the page: the time of each frame while scrolling to one end. */
async function scroll(step: number): Promise<number[]> {
  const scroller = document.querySelector('.conversation-scroller');
  const isAtEnd = () =>
    step > 0
      ? scroller.scrollTop >= 0
      : scroller.querySelector('.bubble').textContent === 'Message 1.' &&
        scroller.scrollHeight + scroller.scrollTop - scroller.clientHeight < 2;
  const frames = [];
  for (let last = await new Promise(requestAnimationFrame); !isAtEnd();) {
    scroller.scrollTop += step;
    const now = await new Promise(requestAnimationFrame);
    frames.push(now - last);
    last = now;
  }
  return frames;
}

test('a session of 5,000 events', async () => {
  const session = await world.client.newSession();
  await fillSession(world.stack, session, 1_000);

  const openings = [];
  let page;
  for (let run = 0; run < runs; run += 1) {
    await page?.context().close();
    page = await browser.signedIn(undefined, { reducedMotion: 'no-preference' });
    await page.goto(pageOf(session), { waitUntil: 'commit' });
    openings.push(
      await page.evaluate(async () => {
        while (!document.querySelector('[role=log]')?.textContent.includes('Reply 1000.'))
          await new Promise(requestAnimationFrame);
        await new Promise(requestAnimationFrame);
        return performance.now();
      }),
    );
  }

  process.stdout.write(
    [
      `${cpus().length} × ${cpus()[0].model}, Chromium ${page.context().browser().version()}`,
      `From navigation to the last reply: ${spread(openings)}`,
      `Frames, scrolling to the start:    ${spread(await page.evaluate(scroll, -pixelsPerFrame))}`,
      `Frames, scrolling back to the end: ${spread(await page.evaluate(scroll, pixelsPerFrame))}\n`,
    ].join('\n'),
  );
}, 600_000);
