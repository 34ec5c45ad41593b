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
}

/** The client ignores credentials in a URL, so they are taken out of the first one. */
export function connectionOptions(urls: string[], token?: string): ConnectionOptions {
  const parsed = urls.map((url) => new URL(url));
  const [user, pass] = [parsed[0]?.username, parsed[0]?.password].map((part) =>
    part ? decodeURIComponent(part) : undefined,
  );
  return {
    servers: parsed.map(({ host }) => host),
    ...(pass ? { user, pass } : { token: token ?? user }),
    ...(parsed[0]?.protocol === 'tls:' && { tls: {} }),
    maxReconnectAttempts: -1,
    reconnectTimeWait: 250,
    noAsyncTraces: true,
  };
}

export async function connectBus(options: ConnectionOptions): Promise<Bus> {
  const where = `NATS at ${String(options.servers)}`;
  const connection = await connect(options).catch((cause: unknown) => {
    throw new SetupError(`${where} cannot be reached (${String(cause)}). Check NATS_URL.`, { cause });
  });
  try {
    const { version = '', max_payload = 0 } = connection.info ?? {};
    if (version.localeCompare(oldestSafeServer, 'en', { numeric: true }) < 0) {
      throw new Error(`version ${version} can lose streams when killed; use ${oldestSafeServer} or later`);
    }
    if (max_payload < limits.commitBytes)
      throw new Error('its max_payload is too small; set "max_payload: 8MB"');
    const manager = await jetstreamManager(connection);
    return { options, connection, manager, jetStream: manager.jetstream() };
  } catch (cause) {
    await connection.close();
    throw new SetupError(`${where} cannot be used: ${(cause as Error).message}.`, { cause });
  }
}
