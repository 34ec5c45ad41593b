import { Injectable, Logger, type OnApplicationShutdown } from '@nestjs/common';
import { LogUnavailable } from '#log';
import type { ScriptedModel } from '#scripted-model';
import { type JobSignal, Runtime } from '#service';
import { failures } from './loop/failures.js';
import type { Setup } from './loop/request.js';
import { runTurn } from './loop/run-turn.js';
import { failTurn, type Stage } from './loop/stage.js';
import { ModelClient } from './model/model-client.js';
import { costOf } from './model/prices.js';

/** Runs turns on the configured model or, for the worked example alone, on its script. */
@Injectable()
export class Turns implements OnApplicationShutdown {
  private configured?: ModelClient;
  private example?: Promise<{ server: ScriptedModel; client: ModelClient }>;

  constructor(private readonly runtime: Runtime) {}

  async run<S, E>(state: S, stage: Stage<S, E>, setup: Setup, signal: JobSignal): Promise<void> {
    const { prices } = this.runtime.settings;
    try {
      const model = stage.scripted
        ? (await (this.example ??= startExampleModel())).client
        : this.configuredModel();
      await runTurn(state, stage, {
        setup,
        model: model && this.bounded(model, stage.agent, signal),
        signal,
        costOf: (usage) => costOf(setup.model, usage, prices),
      });
    } catch (error) {
      // With the log away nothing can be recorded; the work queue brings the turn back.
      if (error instanceof LogUnavailable) throw error;
      new Logger(stage.agent).error(error, { correlationId: signal.correlationId });
      await stage.commit((latest) => {
        const turn = stage.turnIn(latest);
        return turn ? failTurn(stage, turn.id, failures.bug(error)) : [];
      });
    }
  }

  async onApplicationShutdown(): Promise<void> {
    await (await this.example)?.server.close();
  }

  /** Each call waits for one of the process's slots. Once it is in flight, draining lets it finish. */
  private bounded(model: ModelClient, agent: string, job: JobSignal): Pick<ModelClient, 'call'> {
    const { modelSlots, metrics } = this.runtime;
    const { subject = '', correlationId, sparing = (work) => work() } = job;
    return {
      async call(params, signal, onText) {
        const release = await modelSlots.take(subject, signal);
        if (!release) return { kind: 'aborted' };
        const began = performance.now();
        const outcome = await sparing(() => model.call(params, signal, onText)).finally(release);
        const ms = performance.now() - began;
        metrics.modelCalled({
          correlationId,
          subject,
          agent,
          model: params.model,
          outcome: outcome.kind,
          ms,
        });
        return outcome;
      },
    };
  }

  private configuredModel(): ModelClient | undefined {
    const server = this.runtime.modelServer;
    if (this.configured?.server !== server) this.configured = server && new ModelClient(server);
    return this.configured;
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
