import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { type Script, type ScriptedModel, startScriptedModel } from '#scripted-model';
import { Client } from './client.js';
import { copyEmptyDatabase } from './empty-database.js';
import { removeFolder, scratchFolder, testEnvironment } from './one-process.js';
import { killAll, mutirao } from './processes.js';

interface Options {
  script: Script;
  record?: boolean;
  contextTokens?: number;
  env?: Record<string, string>;
  prepare?: (folder: string) => Promise<void>;
}

/** `mutirao start` as built, in a process of its own that a test can kill. The model runs in this one. */
export function useServer({ env, prepare, ...model }: Options) {
  const server = {
    client: new Client(''),
    folder: '',
    model: undefined as ScriptedModel,
    process: undefined as ReturnType<typeof mutirao>,
    inData: (...parts: string[]) => join(server.folder, '.mutirao', ...parts),
    natsPid: () => Number(readFileSync(server.inData('run', 'nats.pid'), 'utf8')),
    async start() {
      server.process = mutirao(['start'], { ...testEnvironment(server.model), ...env }, server.folder);
      server.client.url = (await server.process.printed(/ready at (\S+)/))[1];
    },
    async killEverything() {
      const nats = server.natsPid();
      server.process.child.kill('SIGKILL');
      process.kill(nats, 'SIGKILL');
      await server.process.exited;
    },
  };
  beforeAll(async () => {
    [server.folder, server.model] = [await scratchFolder(), await startScriptedModel(model)];
    await copyEmptyDatabase(server.folder);
    await prepare?.(server.folder);
    await server.start();
  });
  afterAll(async () => {
    await server.process?.kill('SIGTERM');
    await killAll();
    await server.model.close();
    await removeFolder(server.folder);
  });
  return server;
}
