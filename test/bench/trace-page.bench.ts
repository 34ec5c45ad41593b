// How the trace page opens and answers with 1,000 rules, and 2,000 stories and tasks. It asserts no times.
import { cpus } from 'node:os';
import { inspect } from '../browser/inspect.js';
import { useBrowser } from '../browser/support.js';
import { largeProduct } from '../support/large-product.js';
import { obedientModel } from '../support/obedient-model.js';
import { useStack } from '../support/one-process.js';
import { brief, offer } from '../support/small-product.js';
import { report, spread } from './figures.js';

const model = obedientModel();
const world = useStack({ script: model.script, contextTokens: 10_000_000 });
const browser = useBrowser(world);
const runs = 5;

/** Runs in the page: from a click on each link in turn until it is painted. */
async function click(selector: string): Promise<number[]> {
  const times = [];
  for (let index = 0; index < 20; index += 1) {
    const links = document.querySelectorAll<HTMLElement>(selector);
    const start = performance.now();
    links[(index * 7) % links.length].click();
    await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
    times.push(performance.now() - start);
  }
  return times;
}

test('the trace of the largest project', async () => {
  const { rules, backlog, map, plan } = largeProduct(1_000, 2_000, 20);
  const session = await world.client.newSession({ budgetUsd: 1_000 });
  await model.have(session, 'criativo', { [rules.name]: rules.input });
  for (const calls of [[brief], [backlog, offer], [map, offer], [plan]])
    model.lineUp(Object.fromEntries(calls.map(({ name, input }) => [name, input])));
  await session.post('readiness').expect(202);
  await session.accept('arquiteto');
  await session.accept('dev-lead');
  await session.pendingPlan();
  await world.client
    .send('patch', `${session.project}/rules/BR-7`, { baseVersion: 1, description: 'Changed.' })
    .expect(200);

  const openings = [];
  let page;
  for (let run = 0; run < runs; run += 1) {
    await page?.context().close();
    page = await browser.signedIn();
    await page.goto(`/projects/${session.projectId}/trace`, { waitUntil: 'commit' });
    openings.push(
      await page.evaluate(async () => {
        while (!document.querySelector('.trace-item')) await new Promise(requestAnimationFrame);
        await new Promise(requestAnimationFrame);
        return performance.now();
      }),
    );
  }
  report('Machine', `${cpus().length} × ${cpus()[0].model}, Chromium ${page.context().browser().version()}`);
  report('From navigation to the items', spread(openings));
  report('Changing the filter', spread(await page.evaluate(click, '.choices a')));
  await page.getByRole('link', { name: /^All \d/ }).click();
  report('Selecting an item', spread(await page.evaluate(click, '.trace-item')));
  await page.goto(`/projects/${session.projectId}/trace?item=ST-1007`);
  await page.getByRole('button', { name: 'Still holds' }).waitFor();
  await inspect(page, 'trace-large');
}, 600_000);
