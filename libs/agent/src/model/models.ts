import { Injectable, type OnApplicationShutdown } from '@nestjs/common';
import type { Project } from '#domain';
import type { ScriptedModel } from '#scripted-model';
import { Runtime } from '#service';
import { ModelClient } from './model-client.js';

/** Chooses who answers a project: the configured server, or, for the worked example alone, its script. */
@Injectable()
export class Models implements OnApplicationShutdown {
  private configured?: ModelClient;
  private example?: Promise<{ server: ScriptedModel; client: ModelClient }>;

  constructor(private readonly runtime: Runtime) {}

  async clientFor(project: Project): Promise<ModelClient | undefined> {
    if (!project.script) {
      const server = this.runtime.modelServer;
      if (this.configured?.server !== server) this.configured = server && new ModelClient(server);
      return this.configured;
    }
    this.example ??= startExampleModel();
    return (await this.example).client;
  }

  async onApplicationShutdown(): Promise<void> {
    await (await this.example)?.server.close();
  }
}

async function startExampleModel() {
  const [{ startScriptedModel }, { exampleScript }] = await Promise.all([
    import('#scripted-model'),
    import('#example'),
  ]);
  const server = await startScriptedModel({ script: exampleScript });
  return { server, client: new ModelClient({ baseUrl: server.url, apiKey: server.apiKey, idleMs: 60_000 }) };
}
