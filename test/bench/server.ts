import { type Script, type ScriptedModel, startScriptedModel } from '#scripted-model';
import { Client } from '../support/client.js';
import { removeFolder, scratchFolder, testEnvironment } from '../support/one-process.js';
import { mutirao } from '../support/processes.js';

/** `mutirao start` as built, in its own process, on the embedded parts. The model runs in this one. */
export function useServer(script: Script, prepare?: (folder: string) => Promise<void>) {
  const server = {
    client: new Client(''),
    folder: '',
    process: undefined as ReturnType<typeof mutirao>,
    async start() {
      server.process = mutirao(['start'], testEnvironment(model), server.folder);
      server.client.url = (await server.process.printed(/ready at (\S+)/))[1];
    },
  };
  let model: ScriptedModel;
  beforeAll(async () => {
    [server.folder, model] = [
      await scratchFolder(),
      await startScriptedModel({ script, contextTokens: 1_000_000 }),
    ];
    await prepare?.(server.folder);
    await server.start();
  });
  afterAll(async () => {
    await server.process.kill('SIGTERM');
    await model.close();
    await removeFolder(server.folder);
  });
  return server;
}
