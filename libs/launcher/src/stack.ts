import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { agentIds, webDesigner } from '#domain';
import { type Bus, connectBus, connectionOptions } from '#log';
import { embeddedDatabase, serverDatabase } from '#projection';
import { Runtime, type ServiceDefinition, startService } from '#service';
import { type Settings, SetupError, tryLockDirectory } from '#settings';
import { serveHealth, serveMetrics } from './health.js';
import { provideNatsServer, startNatsServer } from './nats/index.js';
import { Teardown } from './teardown.js';

const supportServices = ['acceptance', 'repository'];
export const serviceNames = ['gateway', ...agentIds, ...supportServices];

/** How long a gateway that has replicas goes on answering once it is not ready, so that clients move first. */
const lastOrdersMs = 1_000;

export interface Stack {
  /** Of the gateway, if this process runs it. */
  url?: string;
  runtime: Runtime;
  /** Resolves, with the cause, if something that the process cannot work without is gone. */
  broken: Promise<string>;
  /** Takes no new work, and resolves once the model calls in flight are recorded and the requests answered. */
  drain(): Promise<void>;
  stop(): Promise<void>;
}

export interface StackOptions {
  /** By default the gateway and every service on the roster. */
  only?: string[];
  progress?: (line: string) => void;
}

/** Starts services in this process, with an embedded NATS and Postgres where the settings name none. */
export async function startStack(
  settings: Settings,
  { only, progress = () => undefined }: StackOptions = {},
): Promise<Stack> {
  const teardown = new Teardown();
  try {
    if (!settings.natsUrls || !settings.databaseUrl) await lockDataDir(settings, teardown);
    const names = only ?? ['gateway', ...settings.roster, ...supportServices];
    // The first boot of the embedded database takes seconds, on its own thread, so the rest goes on meanwhile.
    const opening = openDatabase(settings);
    opening.catch(() => undefined);
    teardown.add(async () => (await opening.catch(() => undefined))?.close());

    const { bus, exited } = await openBus(settings, teardown, progress);
    // One at a time: Jest's loader cannot link imports that share modules side by side.
    const services: ServiceDefinition[] = [];
    for (const name of names) if (name !== 'gateway') services.push(await loadService(name));
    const gateway = names.includes('gateway') ? await import('../../../gateway/src/index.js') : undefined;
    if (names.includes(webDesigner.id)) await prepareSandbox(settings, progress);
    const runtime = await Runtime.open(settings, bus, await opening);
    teardown.add(() => runtime.feed.stop());

    for (const service of services) {
      const app = await startService(service, runtime);
      teardown.add(() => app.close());
    }
    const front = await gateway?.startGateway(runtime);
    if (front) teardown.add(() => front.close());
    else if (settings.portIsSet) teardown.add(await serveHealth(runtime));
    if (settings.metricsPort) teardown.add(await serveMetrics(runtime, settings.metricsPort));
    const drain = async () => {
      await Promise.all([runtime.drain(), front && settings.natsUrls && sleep(lastOrdersMs)]);
      await front?.drain();
    };

    const stop = () => {
      runtime.isDraining = true;
      return teardown.run();
    };

    const disconnected = bus.connection
      .closed()
      .then((error) => `The connection to NATS closed: ${String(error)}`);
    const broken = Promise.race([
      disconnected,
      ...(exited ? [exited.then(() => 'nats-server has stopped.')] : []),
    ]);
    return { url: front?.url, runtime, broken, drain, stop };
  } catch (error) {
    await teardown.run();
    throw error;
  }
}

export async function untilReady({ runtime }: Stack): Promise<void> {
  while (!runtime.isDraining && (await runtime.notReady()).length > 0) await sleep(50);
}

export async function lockDataDir({ dataDir }: Settings, teardown: Teardown): Promise<void> {
  const lock = await tryLockDirectory(dataDir).catch((cause: unknown) => {
    throw new SetupError(
      `${dataDir} cannot be used (${(cause as Error).message}). Set another MUTIRAO_DATA_DIR.`,
      { cause },
    );
  });
  if (!lock)
    throw new SetupError(`Another Mutirão is using ${dataDir}. Stop it, or set another MUTIRAO_DATA_DIR.`);
  teardown.add(() => lock.release());
}

export async function openBus(
  { natsUrls, natsServerPath, dataDir }: Settings,
  teardown: Teardown,
  progress: (line: string) => void,
): Promise<{ bus: Bus; exited?: Promise<void> }> {
  const connect = async (urls: string[], token?: string) => {
    const bus = await connectBus(connectionOptions(urls, token));
    teardown.add(() => closeBus(bus));
    return bus;
  };
  if (natsUrls) return { bus: await connect(natsUrls) };

  const server = await provideNatsServer({ configuredPath: natsServerPath, progress })
    .then(({ path }) => startNatsServer({ binary: path, dataDir }))
    .catch((cause: unknown) => {
      throw new SetupError((cause as Error).message, { cause });
    });
  teardown.add(() => server.stop());
  return { bus: await connect([server.url], server.token), exited: server.exited };
}

/** The flush sends the last acknowledgements, but must not wait for a server that is gone. */
async function closeBus({ connection }: Bus): Promise<void> {
  await Promise.race([connection.flush().catch(() => undefined), sleep(1_000, undefined, { ref: false })]);
  await connection.close();
}

/** Without one, the rest works, and each task of a site that builds says what to do. */
async function prepareSandbox({ sites }: Settings, progress: (line: string) => void): Promise<void> {
  if (!sites.some((site) => site.sandbox && !site.scripted)) return;
  const { provideSandbox } = await import('#site');
  await provideSandbox(progress).catch((error: unknown) => progress((error as Error).message));
}

const openDatabase = ({ databaseUrl, dataDir }: Settings) =>
  databaseUrl ? serverDatabase(databaseUrl) : embeddedDatabase(join(dataDir, 'projections'));

/** By its folder, so that a new agent needs no line here. */
async function loadService(name: string): Promise<ServiceDefinition> {
  return ((await import(`../../../services/${name}/src/index.js`)) as { service: ServiceDefinition }).service;
}
