import { jetstreamManager, type JetStreamClient, type JetStreamManager } from '@nats-io/jetstream';
import { connect, type ConnectionOptions, type NatsConnection } from '@nats-io/transport-node';
import { limits } from '#domain';
import { SetupError } from '#settings';

const oldestSafeServer = '2.10.23';

export interface Bus {
  /** For the connections that Nest's transport opens itself. */
  options: ConnectionOptions;
  connection: NatsConnection;
  jetStream: JetStreamClient;
  manager: JetStreamManager;
  /** How many copies a new stream gets: three on a cluster, so that it outlives any one node. */
  replicas: number;
}

export const streamNames = { log: 'MUTIRAO_LOG', work: 'MUTIRAO_WORK' };

/** Set in the metadata of a stream for as long as a restore has not filled it. */
export const restoringMark = 'mutirao.restoring';

/** Each user's replies come under its own name, so that permissions can keep other users from reading them. */
const inboxOf = (user = '') => `_INBOX.${user.replace(/[^\w-]/g, '_')}`;

/** The client ignores credentials in a URL, so they are taken out of the first one. */
export function connectionOptions(urls: string[], token?: string): ConnectionOptions {
  const parsed = urls.map((url) => new URL(url));
  const [user, pass] = [parsed[0]?.username, parsed[0]?.password].map((part) =>
    part ? decodeURIComponent(part) : undefined,
  );
  return {
    servers: parsed.map(({ host }) => host),
    ...(pass ? { user, pass, inboxPrefix: inboxOf(user) } : { token: token ?? user }),
    ...(parsed[0]?.protocol === 'tls:' && { tls: {} }),
    maxReconnectAttempts: -1,
    reconnectTimeWait: 250,
    // A node that hangs keeps its connections open. By default it would be left only after minutes.
    pingInterval: 2_000,
    timeout: 5_000,
    noAsyncTraces: true,
  };
}

export async function connectBus(options: ConnectionOptions): Promise<Bus> {
  const where = `NATS at ${String(options.servers)}`;
  const connection = await connect(options).catch((cause: unknown) => {
    throw new SetupError(`${where} cannot be reached (${String(cause)}). Check NATS_URL.`, { cause });
  });
  try {
    const { version = '', max_payload = 0, cluster } = connection.info ?? {};
    if (version.localeCompare(oldestSafeServer, 'en', { numeric: true }) < 0) {
      throw new Error(`version ${version} can lose streams when killed; use ${oldestSafeServer} or later`);
    }
    if (max_payload < limits.commitBytes)
      throw new Error('its max_payload is too small; set "max_payload: 8MB"');
    const manager = await jetstreamManager(connection);
    return { options, connection, manager, jetStream: manager.jetstream(), replicas: cluster ? 3 : 1 };
  } catch (cause) {
    await connection.close();
    throw new SetupError(`${where} cannot be used: ${(cause as Error).message}.`, { cause });
  }
}
