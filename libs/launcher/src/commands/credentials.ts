import { Access } from '#access';
import { connectBus, connectionOptions, EventLog } from '#log';
import { loadSettings, type Settings, SetupError } from '#settings';
import { GatewayClient } from '../gateway-client.js';
import { readNatsAddress } from '../nats/index.js';
import { readRunningUrl } from '../running-url.js';
import { lockDataDir, openBus } from '../stack.js';
import { stopSignal } from '../stop-signal.js';
import { Teardown } from '../teardown.js';

// Only the secret goes to standard output, so that a script can capture it.
export const link = async (): Promise<void> =>
  console.log(await withAccess(loadSettings(), openOwnBus, (access, url) => access.signInLink(url)));
export const token = async (): Promise<void> =>
  console.log(await withAccess(loadSettings(), openOwnBus, (access) => access.issue('token')));

/** Calls the running gateway as the owner. A token made for this is withdrawn afterwards, also on Ctrl-C. */
export async function asOwner(use: (client: GatewayClient) => Promise<void>): Promise<void> {
  const settings = loadSettings();
  const stopped = stopSignal().then(() => 'Interrupted. A task that was already queued goes on.');
  const gateway = settings.ownerToken
    ? { url: await readRunningUrl(settings), token: settings.ownerToken }
    : await withAccess(settings, joinCluster, async (access, url) => ({
        url,
        token: await access.issue('token'),
      }));
  try {
    const interruption = await Promise.race([use(new GatewayClient(gateway)), stopped]);
    if (interruption) throw new SetupError(interruption);
  } finally {
    // If Mutirão has stopped meanwhile, the only copy of the secret ends with this process.
    if (!settings.ownerToken)
      await withAccess(settings, joinCluster, (access) => access.withdraw(gateway.token)).catch(
        () => undefined,
      );
  }
}

async function withAccess<Result>(
  settings: Settings,
  otherwise: typeof openOwnBus,
  use: (access: Access, url: string) => Promise<Result>,
): Promise<Result> {
  const teardown = new Teardown();
  try {
    const { bus, url } =
      (await joinRunningStack(settings, teardown)) ?? (await otherwise(settings, teardown));
    return await use(new Access(await EventLog.open(bus)), url);
  } finally {
    await teardown.run();
  }
}

export async function joinRunningStack(settings: Settings, teardown: Teardown) {
  const address = settings.natsUrls ? undefined : await readNatsAddress(settings.dataDir);
  // A killed stack leaves its address behind.
  const bus =
    address && (await connectBus(connectionOptions([address.url], address.token)).catch(() => undefined));
  if (!bus) return undefined;
  teardown.add(() => bus.connection.close());
  return { bus, url: await readRunningUrl(settings) };
}

export async function openOwnBus(settings: Settings, teardown: Teardown) {
  if (!settings.natsUrls) await lockDataDir(settings, teardown);
  return { ...(await openBus(settings, teardown, console.error)), url: settings.publicUrl() };
}

/** Never starts a server of its own, since no gateway would be listening to it. */
function joinCluster(settings: Settings, teardown: Teardown) {
  if (settings.natsUrls) return openOwnBus(settings, teardown);
  throw new SetupError(
    `Mutirão is not running on ${settings.dataDir}. Start it with "mutirao start", or run this in the folder where it was started.`,
  );
}
