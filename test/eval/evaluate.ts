import { randomUUID } from 'node:crypto';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { provideExampleSite } from '#example';
import { startStack, untilReady } from '#launcher';
import { loadSettings, type Settings, SetupError, siteOf } from '#settings';
import { GatewayClient } from '../../libs/launcher/src/gateway-client.js';
import { Teardown } from '../../libs/launcher/src/teardown.js';
import { briefs } from './cases/briefs.js';
import { ideas } from './cases/ideas.js';
import { reportOf } from './report.js';
import { runBriefs } from './run-briefs.js';
import { runIdea } from './run-idea.js';
import { type Result, type Run, save } from './run.js';

type Case = (run: Run, folder: string) => Promise<Result>;

export const cases = new Map<string, Case>([
  ...Object.entries(ideas).map(([name, idea]): [string, Case] => [
    name,
    (run, folder) => runIdea(run, idea, folder),
  ]),
  ['site', (run, folder) => runBriefs(run, briefs, folder)],
]);

interface Options {
  names: string[];
  out: string;
  budgetUsd: number;
  tell: (text: string) => void;
  /** Resolves, with the cause, to give up. */
  interrupted?: Promise<string>;
}

/** Of the given settings it takes the models and their prices, and none of the data, sites or servers. */
export async function evaluate(configured: Settings, options: Options): Promise<Record<string, Result>> {
  const { names, out, budgetUsd, tell, interrupted } = options;
  const { modelServer, modelOf, prices, natsServerPath, browser } = configured;
  if (!modelServer)
    throw new SetupError(
      'No model is configured, so nothing was run. Set ANTHROPIC_API_KEY, or ANTHROPIC_BASE_URL for a server of your own.',
    );
  const chosen = [...cases].filter(([name]) => names.includes(name));
  const models = [...new Set(configured.roster.map((agent) => modelOf(agent).model))].join(', ');
  const heading = `${models} at ${new URL(modelServer.baseUrl ?? 'https://api.anthropic.com').host}`;
  tell(
    `This calls ${heading}, and spends money. Each case stops once it has spent ${budgetUsd} USD, ` +
      `so the budget is ${budgetUsd * chosen.length} USD. Ctrl-C ends it.`,
  );

  const teardown = new Teardown();
  try {
    const scratch = await mkdtemp(join(tmpdir(), 'mutirao-eval-'));
    teardown.add(() => rm(scratch, { recursive: true, force: true }));
    const site = siteOf('workshop', {
      path: join(scratch, 'site'),
      name: 'Roda Livre',
      changelog: 'changelog.html',
      qa: { autofix: [] },
      budgetUsd: { task: budgetUsd, day: budgetUsd },
    });
    await provideExampleSite(site.path);
    const token = randomUUID();
    const throwaway = loadSettings({ PORT: '0', MUTIRAO_OWNER_TOKEN: token }, scratch);
    const stack = await startStack(
      { ...throwaway, modelServer, modelOf, prices, natsServerPath, browser, sites: [site] },
      { progress: tell },
    );
    teardown.add(() => stack.stop());
    await untilReady(stack);

    const client = new GatewayClient({ url: stack.url ?? '', token });
    tell(
      `Running ${chosen.map(([name]) => name).join(', ')}. Each is reported as it ends, and kept in ${out}\n`,
    );
    const playing = chosen.map(async ([name, play]) => {
      const folder = join(out, name);
      const result = await play({ client, log: stack.runtime.log, site, budgetUsd }, folder);
      await save(folder, 'report.md', `# ${heading}\n\n${reportOf(name, result)}`);
      tell(reportOf(name, result));
      return [name, result] as const;
    });
    const results = await Promise.race([Promise.all(playing), stack.broken, interrupted ?? stack.broken]);
    if (typeof results === 'string') throw new SetupError(results);
    return Object.fromEntries(results);
  } finally {
    await teardown.run();
  }
}
