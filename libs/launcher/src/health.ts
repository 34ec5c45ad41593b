import { once } from 'node:events';
import { createServer, type ServerResponse } from 'node:http';
import type { Runtime } from '#service';
import { listenError } from '#settings';

type Close = () => Promise<void>;
type Routes = Record<string, (response: ServerResponse) => unknown>;

/** `/healthz` and `/readyz` for a process that runs no gateway. */
export const serveHealth = (runtime: Runtime): Promise<Close> =>
  serve(runtime.settings, 'PORT', {
    '/healthz': (response) => response.end(),
    '/readyz': async (response) =>
      response.writeHead((await runtime.notReady()).length === 0 ? 200 : 503).end(),
  });

/** On a port of its own, so that whoever reaches the gateway does not reach this. */
export const serveMetrics = ({ settings: { host }, metrics }: Runtime, port: number): Promise<Close> =>
  serve({ host, port }, 'MUTIRAO_METRICS_PORT', {
    '/metrics': async (response) =>
      response.setHeader('Content-Type', metrics.registry.contentType).end(await metrics.text()),
  });

async function serve(address: { host: string; port: number }, setting: string, routes: Routes) {
  const server = createServer(({ url = '' }, response) => {
    const route = routes[url.replace(/\?.*/, '')];
    if (route) route(response);
    else response.writeHead(404).end();
  });
  await once(server.listen(address.port, address.host), 'listening').catch((error: unknown) => {
    throw listenError(error, address, setting);
  });
  return async () => {
    server.close().closeAllConnections();
    await once(server, 'close');
  };
}
