import { Access, type Scope } from '#access';
import { connectBus, connectionOptions, EventLog, projectSubject } from '#log';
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

interface TokenFields {
  name: string;
  scope?: Scope;
}

export interface TokenOptions {
  name?: string;
  /** The id of the one project that a coding agent's token is for. */
  scope?: string;
}

export async function token({ name = 'mutirao token', scope }: TokenOptions = {}): Promise<void> {
  if (!/^\P{Cc}{1,100}$/u.test(name.trim()))
    throw new SetupError('--name takes one line of up to 100 characters.');
  const fields = { name: name.trim(), scope: scope === undefined ? undefined : { project: scope } };
  console.log(
    await withAccess(loadSettings(), openOwnBus, (access, _, log) => issueToken(access, log, fields)),
  );
}

async function issueToken(access: Access, log: EventLog, fields: TokenFields) {
  const project = fields.scope?.project;
  if (project !== undefined && !(/^[\w-]+$/.test(project) && (await log.next(projectSubject(project), 0))))
    throw new SetupError(
      `There is no project "${project}". Its id is in the address of its pages, after /projects/.`,
    );
  return access.issue('token', fields);
}

/**
 * Calls the running gateway as the owner or, given a scope, as a coding agent of theirs. A token made for this is
 * withdrawn afterwards, also on Ctrl-C.
 */
export async function asOwner(use: (client: GatewayClient) => Promise<void>, scope?: Scope): Promise<void> {
  const settings = loadSettings();
  const stopped = stopSignal().then(() => 'Interrupted. A task that was already queued goes on.');
  const fields = { name: 'A running mutirao command', scope };
  const { url, token, giveBack } = await (settings.ownerToken
    ? borrowFromGateway(settings, settings.ownerToken, fields)
    : borrowFromLog(settings, fields));
  try {
    const interruption = await Promise.race([use(new GatewayClient({ url, token })), stopped]);
    if (interruption) throw new SetupError(interruption);
  } finally {
    // If Mutirão has stopped meanwhile, the only copy of the secret ends with this process.
    await giveBack?.().catch(() => undefined);
  }
}

interface Loan {
  url: string;
  token: string;
  giveBack?: () => Promise<unknown>;
}

const borrowFromLog = (settings: Settings, fields: TokenFields): Promise<Loan> =>
  withAccess(settings, joinCluster, async (access, url, log) => {
    const token = await issueToken(access, log, fields);
    return {
      url,
      token,
      giveBack: () => withAccess(settings, joinCluster, (later) => later.withdraw(token)),
    };
  });

/** The operator's token has no scope, so for a scoped call it only makes another. */
async function borrowFromGateway(settings: Settings, ownerToken: string, fields: TokenFields): Promise<Loan> {
  const owner = { url: await readRunningUrl(settings), token: ownerToken };
  if (!fields.scope) return owner;
  const client = new GatewayClient(owner);
  const { id, token } = await client.json<{ id: string; token: string }>('POST', '/tokens', fields);
  return { ...owner, token, giveBack: () => client.request('DELETE', `/tokens/${id}`) };
}

async function withAccess<Result>(
  settings: Settings,
  otherwise: typeof openOwnBus,
  use: (access: Access, url: string, log: EventLog) => Promise<Result>,
): Promise<Result> {
  const teardown = new Teardown();
  try {
    const { bus, url } =
      (await joinRunningStack(settings, teardown)) ?? (await otherwise(settings, teardown));
    const log = await EventLog.open(bus);
    return await use(new Access(log), url, log);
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
