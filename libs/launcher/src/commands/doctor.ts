import { access, constants } from 'node:fs/promises';
import { existsSync } from 'node:fs';
import { dirname } from 'node:path';
import which from 'which';
import { costOf, ModelClient } from '#agent';
import { connectBus, connectionOptions } from '#log';
import { serverDatabase } from '#projection';
import { loadSettings, type Settings, runCommand } from '#settings';
import { findNatsServer } from '../nats/index.js';

/** A check returns what it found, or a note about something optional, or throws what is wrong with its remedy. */
type Finding = string | { note: string };

const checks: Record<string, (settings: Settings) => Finding | Promise<Finding>> = {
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
      throw new Error('not found. Install git: approved plans are committed with it.', { cause });
    });
    return version.trim();
  },

  async sandbox() {
    const run = runCommand('bwrap', ['--unshare-all', '--ro-bind', '/', '/', 'true'], { timeout: 10_000 });
    return run.then(
      () => 'bubblewrap works',
      () => ({
        note: 'bubblewrap is missing or cannot run. Planning does not need it; to have it, install bubblewrap.',
      }),
    );
  },

  async browser() {
    const names = ['chromium', 'chromium-browser', 'google-chrome'];
    const found = await Promise.all(names.map((name) => which(name, { nothrow: true })));
    return (
      found.find(Boolean) ?? {
        note: 'no Chromium on PATH. Only the browser tests need it; to run them, install chromium.',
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

export async function doctor(): Promise<void> {
  const settings = loadSettings();
  for (const [name, check] of Object.entries(checks)) {
    const say = (mark: string, text: string) => console.log(`${mark.padEnd(5)}${name.padEnd(13)}${text}`);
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
