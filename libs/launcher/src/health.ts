import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import type { Runtime } from '#service';
import { listenError } from '#settings';

/** `/healthz` and `/readyz` for a process that runs no gateway. */
export async function serveHealth(runtime: Runtime): Promise<{ url: string; close(): Promise<void> }> {
  const { host, port, publicUrl } = runtime.settings;
  const statusOf = async (path?: string) => {
    if (path === '/readyz') return (await runtime.notReady()).length === 0 ? 200 : 503;
    return path === '/healthz' ? 200 : 404;
  };
  const server = createServer(
    ({ url }, response) => void statusOf(url).then((status) => response.writeHead(status).end()),
  );
  await once(server.listen(port, host), 'listening').catch((error: unknown) => {
    throw listenError(error, runtime.settings);
  });
  return {
    url: publicUrl((server.address() as AddressInfo).port),
    async close() {
      server.close().closeAllConnections();
      await once(server, 'close');
    },
  };
}
