import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Logger } from '@nestjs/common';
import { type Stack, startStack, untilReady } from '#launcher';
import { type Script, type ScriptedModel, startScriptedModel } from '#scripted-model';
import { loadSettings } from '#settings';
import { Client, ownerToken } from './client.js';
import { copyEmptyDatabase } from './empty-database.js';

Logger.overrideLogger(['error']);

export const scratchFolder = () => mkdtemp(join(tmpdir(), 'mutirao-test-'));
export const removeFolder = (folder: string) => rm(folder, { recursive: true, force: true });

/** The settings that every test stack shares: nothing of the developer's own, but where nats-server is. */
export const testEnvironment = (model?: ScriptedModel) => ({
  PORT: '0',
  MUTIRAO_OWNER_TOKEN: ownerToken,
  MUTIRAO_NATS_SERVER: process.env.MUTIRAO_NATS_SERVER,
  ANTHROPIC_API_KEY: model?.apiKey,
  ANTHROPIC_BASE_URL: model?.url,
});

interface Options {
  /** Without one, no model is configured. */
  script?: Script;
  contextTokens?: number;
  env?: Record<string, string | undefined>;
  prepare?: (folder: string) => Promise<void>;
}

/** The whole product in this process, on the embedded parts, for the tests of one file. */
export function useStack({ script, contextTokens, env, prepare }: Options = {}) {
  const world = {
    client: new Client(''),
    folder: '',
    model: undefined as ScriptedModel,
    stack: undefined as Stack,
    async restart(meanwhile?: () => Promise<unknown>) {
      await world.stack?.stop();
      await meanwhile?.();
      world.stack = await startStack(loadSettings({ ...testEnvironment(world.model), ...env }, world.folder));
      world.client.url = world.stack.url;
      await untilReady(world.stack);
    },
  };

  beforeAll(async () => {
    world.folder = await scratchFolder();
    await copyEmptyDatabase(world.folder);
    world.model = script && (await startScriptedModel({ script, contextTokens, record: true }));
    await world.restart(async () => prepare?.(world.folder));
  });
  afterAll(async () => {
    await world.stack?.stop();
    await world.model?.close();
    await removeFolder(world.folder);
  });
  return world;
}
