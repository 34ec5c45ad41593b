import { Access } from '#access';
import { connectBus, connectionOptions, EventLog } from '#log';
import { loadSettings, type Settings } from '#settings';
import { readNatsAddress } from '../nats/index.js';
import { readRunningUrl } from '../running-url.js';
import { lockDataDir, openBus } from '../stack.js';
import { Teardown } from '../teardown.js';

export const link = (): Promise<void> => withAccess((access, url) => access.signInLink(url));
export const token = (): Promise<void> => withAccess((access) => access.issue('token'));

/** Only the secret goes to standard output, so that a script can capture it. */
async function withAccess(issue: (access: Access, url: string) => Promise<string>): Promise<void> {
  const settings = loadSettings();
  const teardown = new Teardown();
  try {
    const { bus, url } =
      (await joinRunningStack(settings, teardown)) ?? (await openOwnBus(settings, teardown));
    console.log(await issue(new Access(await EventLog.open(bus)), url));
  } finally {
    await teardown.run();
  }
}

async function joinRunningStack(settings: Settings, teardown: Teardown) {
  const address = settings.natsUrls ? undefined : await readNatsAddress(settings.dataDir);
  // A killed stack leaves its address behind.
  const bus =
    address && (await connectBus(connectionOptions([address.url], address.token)).catch(() => undefined));
  if (!bus) return undefined;
  teardown.add(() => bus.connection.close());
  return { bus, url: await readRunningUrl(settings) };
}

async function openOwnBus(settings: Settings, teardown: Teardown) {
  if (!settings.natsUrls) await lockDataDir(settings, teardown);
  return { ...(await openBus(settings, teardown, console.error)), url: settings.publicUrl() };
}
