// How a plan of 2,000 tasks opens and follows a coding agent in Chromium. It prints figures, and asserts no times.
import { useBrowser } from '../browser/support.js';
import { Cast, toPendingPlan } from '../support/cast.js';
import { useStack } from '../support/one-process.js';
import { call, task } from '../support/small-product.js';
import { spread } from './figures.js';

const cast = new Cast();
const world = useStack({ script: cast.script });
const browser = useBrowser(world);
const [parts, tasksPerPart, runs] = [10, 200, 5];

const part = (_, number: number) => {
  const tasks = Array.from({ length: tasksPerPart }, (_, index) =>
    task(`${number}-${index}`, ['ST-1', 'ST-2']),
  );
  return {
    calls: [call('propose_execution_plan', { summary: 'Many tasks.', tasks, more: number < parts - 1 })],
  };
};

async function timed(act: (run: number) => Promise<unknown>): Promise<string> {
  const times = [];
  for (let run = 1; run <= runs; run += 1) {
    const start = performance.now();
    await act(run);
    times.push(performance.now() - start);
  }
  return spread(times);
}

test('a plan of 2,000 tasks', async () => {
  const session = await cast.play(world.client, { 'dev-lead': Array.from({ length: parts }, part) });
  const { id } = await toPendingPlan(session);
  await session.post(`actions/${id}/approve`).expect(200);
  await session.event('proposed_action.executed');
  const page = await browser.signedIn();
  const drawn = (text: string) =>
    page.waitForFunction((text) => document.body.textContent.includes(text), text);

  const opening = await timed(async () => {
    await page.goto(`/projects/${session.projectId}/plan`, { waitUntil: 'commit' });
    await drawn('0 of 2,000 tasks done');
  });
  const following = await timed(async (run) => {
    await world.client.post(`${session.project}/tasks/claim`, { client: `agent ${run}` }).expect(200);
    await drawn(`agent ${run}`);
  });
  const searching = await timed(async (run) => {
    await page.locator('[type=search]').fill(`${run}-199`);
    await drawn(`Task ${run}-199`);
  });
  process.stdout.write(
    [
      `From navigation to the tasks: ${opening}`,
      `From a claim to its card:     ${following}`,
      `From a search to its result:  ${searching}\n`,
    ].join('\n'),
  );
}, 600_000);
