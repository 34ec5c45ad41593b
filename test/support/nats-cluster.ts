import { type ChildProcess, spawn } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { mkdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { provideNatsServer } from '#launcher';
import { eventually } from './client.js';
import { freePort } from './processes.js';

/** NATS nodes of the test's own, on loopback. One node is no cluster, and keeps one copy of each stream. */
export async function startNatsCluster(folder: string, size = 3) {
  const { path } = await provideNatsServer({
    configuredPath: process.env.MUTIRAO_NATS_SERVER,
    progress: () => undefined,
  });
  const token = randomUUID();
  const ports = await Promise.all(
    Array.from({ length: size }, async () => ({
      client: await freePort(),
      route: await freePort(),
      monitor: await freePort(),
    })),
  );
  const routes = ports.map(({ route }) => `"nats://127.0.0.1:${route}"`).join(', ');
  await mkdir(folder, { recursive: true });

  const nodes = ports.map(({ client, route, monitor }, index) => {
    const name = `nats-${index}`;
    const config = `
      server_name: ${name}
      listen: "127.0.0.1:${client}"
      http: "127.0.0.1:${monitor}"
      log_file: "${name}.log"
      max_payload: 8MB
      authorization { token: "${token}" }
      jetstream { store_dir: "${name}", sync_interval: always }
      ${size > 1 ? `cluster { name: test, listen: "127.0.0.1:${route}", routes: [${routes}] }` : ''}`;
    let child: ChildProcess;
    const node = {
      name,
      untilHealthy: () => eventually(() => hasCaughtUp(monitor), `${name} being healthy`, 120_000),
      async start() {
        await writeFile(join(folder, `${name}.conf`), config);
        child = spawn(path, ['--config', `${name}.conf`], { cwd: folder, stdio: 'ignore' });
        await node.untilHealthy();
      },
      async signal(signal: NodeJS.Signals) {
        if (child?.kill(signal) && signal === 'SIGKILL') await once(child, 'exit');
      },
    };
    return node;
  });

  const stop = () => Promise.all(nodes.map((node) => node.signal('SIGKILL')));
  await Promise.all(nodes.map((node) => node.start())).catch(async (error: unknown) => {
    await stop();
    throw error;
  });
  return { nodes, urls: ports.map(({ client }) => `nats://${token}@127.0.0.1:${client}`), stop };
}

/**
 * Its streams and work queues are level with their leaders. The log's readers are left out: after an election
 * NATS 2.10 can go on reporting one that is long gone, until the node restarts.
 */
const hasCaughtUp = (monitorPort: number): Promise<boolean> =>
  fetch(`http://127.0.0.1:${monitorPort}/healthz?details=true`)
    .then((reply) => reply.json())
    .then(
      ({ status, errors }) =>
        status === 'ok' ||
        errors.every(({ type, stream }) => type === 'CONSUMER' && stream === 'MUTIRAO_LOG'),
    )
    .catch(() => false);
