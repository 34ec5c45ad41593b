import { join } from 'node:path';
import { type Bus, connectBus, connectionOptions } from '#log';
import { type Script, startScriptedModel } from '#scripted-model';
import { Client, eventually } from '../support/client.js';
import { startNatsCluster } from '../support/nats-cluster.js';
import { removeFolder, scratchFolder, testEnvironment } from '../support/one-process.js';
import { startPostgres } from '../support/postgres.js';
import { freePort, killAll, mutirao } from '../support/processes.js';

interface Options {
  script: Script;
  natsNodes?: number;
  env?: Record<string, string>;
  /** Returns the package to run, if not this one. */
  packageIn?: (folder: string) => Promise<string>;
}

export type Deployment = Awaited<ReturnType<typeof deploy>>;
export type Replica = Awaited<ReturnType<Deployment['add']>>;

/** NATS, PostgreSQL and a scripted model, to which services are added, each in a process of its own. */
export async function deploy({ script, natsNodes = 1, env, packageIn }: Options) {
  const folder = await scratchFolder();
  const [nats, postgres, model, root] = await Promise.all([
    startNatsCluster(join(folder, 'nats'), natsNodes),
    startPostgres(),
    startScriptedModel({ script }),
    packageIn?.(folder),
  ]);
  const settings = {
    ...testEnvironment(model),
    NATS_URL: nats.urls.join(),
    DATABASE_URL: postgres.url,
    MUTIRAO_LOG_FORMAT: 'json',
    ...env,
  };
  const replicas: Awaited<ReturnType<typeof add>>[] = [];
  const buses: Bus[] = [];

  async function add(name: string, own: Record<string, string> = {}) {
    const [port, metricsPort] = [await freePort(), await freePort()];
    const url = `http://127.0.0.1:${port}`;
    const ports = { PORT: `${port}`, MUTIRAO_METRICS_PORT: `${metricsPort}` };
    const replica = {
      name,
      url,
      /** One for each time that it was started. */
      runs: [] as ReturnType<typeof mutirao>[],
      /** The runs that were ready, and then ended without having been told to. */
      crashes: [] as string[],
      isToEnd: false,
      /** As a supervisor would: one that finds NATS or PostgreSQL away exits, and is started again. */
      async start() {
        await eventually(
          async () => {
            const run = mutirao(['start', name], { ...settings, ...ports, ...own }, folder, root);
            replica.runs.push(run);
            replica.isToEnd = false;
            const isReady = await run
              .printed(/is ready/, 150_000)
              .catch(() => run.kill('SIGKILL').then(() => false));
            if (isReady) void run.exited.then(() => replica.isToEnd || replica.crashes.push(run.stderr));
            return isReady;
          },
          `${name} starting`,
          300_000,
        );
      },
      /** A signal that ends it resolves with its exit code. */
      async signal(signal: NodeJS.Signals) {
        const run = replica.runs.at(-1);
        if (signal === 'SIGSTOP' || signal === 'SIGCONT') return void run.child.kill(signal);
        replica.isToEnd = true;
        return run.kill(signal);
      },
      lines: () =>
        replica.runs.flatMap(({ stdout }) => stdout.split('\n').slice(0, -1)).map((line) => JSON.parse(line)),
      metrics: async () => (await fetch(`http://127.0.0.1:${metricsPort}/metrics`)).text(),
    };
    replicas.push(replica);
    await replica.start();
    return replica;
  }

  const replicasOf = (name: string) => replicas.filter((replica) => replica.name === name);
  return {
    folder,
    nats,
    postgres,
    model,
    replicas,
    replicasOf,
    add,
    client: () => new Client(replicasOf('gateway')[0].url),
    async connect() {
      buses.push(await connectBus(connectionOptions(nats.urls)));
      return buses.at(-1);
    },
    async remove() {
      await Promise.all(buses.map(({ connection }) => connection.close()));
      await killAll();
      await Promise.all([nats.stop(), postgres.remove(), model.close()]);
      await removeFolder(folder);
    },
  };
}
