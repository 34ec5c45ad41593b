import { access, constants } from 'node:fs/promises';
import { existsSync } from 'node:fs';
import { dirname } from 'node:path';
import { costOf, ModelClient } from '#agent';
import { connectBus, connectionOptions } from '#log';
import { serverDatabase } from '#projection';
import { type Codebase, loadSettings, type Settings, type Site, runCommand } from '#settings';
import { findBrowser, findSandbox, provideSandbox } from '#site';
import { findNatsServer } from '../nats/index.js';
import { checkCodebase } from '../sites/check-codebase.js';
import { uncommittedWarning, withScratchSite } from '../sites/scratch-site.js';

/** A check returns what it found, or a note about something optional, or throws what is wrong with its remedy. */
type Finding = string | { note: string };
type Check = (settings: Settings) => Finding | Promise<Finding>;

const checks: Record<string, Check> = {
  Node() {
    const version = process.versions.node;
    const [major = 0, minor = 0] = version.split('.').map(Number);
    if (major > 24 || minor >= ({ 20: 19, 22: 13, 24: 11 }[major] ?? Infinity)) return version;
    throw new Error(`${version} is not supported. Install Node 20.19, 22.13, 24.11 or later.`);
  },

  async 'nats-server'({ natsUrls, natsServerPath }) {
    if (natsUrls) {
      const { connection } = await connectBus(connectionOptions(natsUrls));
      const found = `${connection.info?.version ?? ''} at ${connection.getServer()}`;
      await connection.close();
      return found;
    }
    const binary = await findNatsServer({ configuredPath: natsServerPath });
    if (binary) return `${binary.version} at ${binary.path}`;
    return { note: 'not found. The first start fetches it; or put 2.10.23 or later on PATH.' };
  },

  async database({ databaseUrl, dataDir }) {
    if (databaseUrl) return serverDatabase(databaseUrl).then(() => 'PostgreSQL answers at DATABASE_URL');
    let folder = dataDir;
    while (!existsSync(folder)) folder = dirname(folder);
    await access(`${folder}/.`, constants.W_OK).catch((cause: unknown) => {
      throw new Error(`${folder} is not a folder that you can write to. Set another MUTIRAO_DATA_DIR.`, {
        cause,
      });
    });
    return `embedded, in ${dataDir}`;
  },

  async git() {
    const version = await runCommand('git', ['--version'], { timeout: 10_000 }).catch((cause: unknown) => {
      throw new Error('not found. Install git: approved plans and changes to sites are committed with it.', {
        cause,
      });
    });
    return version.trim();
  },

  async sandbox({ sites }) {
    const isNeeded = sites.some(({ build, sandbox }) => build !== undefined && sandbox);
    const path = isNeeded ? await provideSandbox(console.log) : await findSandbox();
    if (path) return `bubblewrap works, at ${path}`;
    return {
      note: "no working bubblewrap. No site builds in it yet, but a site's git hooks and deploy command need it too; to have it, install bubblewrap.",
    };
  },

  async browser({ browser }) {
    return (
      (await findBrowser(browser)) ?? {
        note: 'no Chromium on PATH. Sites are published without screenshots or accessibility checks; to have those, install chromium.',
      }
    );
  },

  async model({ modelServer, roster, modelOf, prices }) {
    if (!modelServer)
      return { note: 'none, so only the worked example answers. Set ANTHROPIC_API_KEY for your own ideas.' };
    const models = [...new Set(roster.map((agent) => modelOf(agent).model))];
    for (const model of models) {
      const failure = await new ModelClient(modelServer).probe(model);
      if (failure) throw new Error(`${model}: ${failure.message}`);
    }
    const usage = { inputTokens: 1, outputTokens: 1, cacheReadTokens: 0, cacheWriteTokens: 0 };
    const unpriced = models.filter((model) => costOf(model, usage, prices).estimated);
    if (unpriced.length === 0) return `${models.join(', ')} answers`;
    return {
      note: `${unpriced.join(', ')} answers, but is charged at the dearest known rate. Add it to "prices" in the configuration file.`,
    };
  },
};

const siteCheck =
  (site: Site): Check =>
  ({ dataDir }) =>
    withScratchSite(site, dataDir, async (scratch) => {
      const found = `${site.path}, on ${await scratch.repository.branch()} at ${scratch.tip.slice(0, 7)}`;
      const warning = await uncommittedWarning(scratch);
      return warning ? { note: `${found}. ${warning}` } : found;
    });

const codebaseCheck =
  (codebase: Codebase): Check =>
  async () => {
    const { summary, isWritable } = await checkCodebase(codebase);
    return isWritable ? summary : { note: summary };
  };

export async function doctor(): Promise<void> {
  const settings = loadSettings();
  const siteChecks = settings.sites
    .filter(({ scripted }) => !scripted)
    .map((site) => [`site ${site.id}`, siteCheck(site)] as const);
  const codebaseChecks = settings.codebases.map(
    (each) => [`codebase ${each.id}`, codebaseCheck(each)] as const,
  );
  for (const [name, check] of [...Object.entries(checks), ...siteChecks, ...codebaseChecks]) {
    const say = (mark: string, text: string) => console.log(`${mark.padEnd(5)}${name.padEnd(12)} ${text}`);
    try {
      const finding = await check(settings);
      if (typeof finding === 'string') say('ok', finding);
      else say('note', finding.note);
    } catch (error) {
      say('FAIL', (error as Error).message);
      process.exitCode = 1;
    }
  }
}
