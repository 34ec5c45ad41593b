import { once } from 'node:events';
import type { Server } from 'node:http';

/** Stops listening, and resolves once the last request is answered. Streams never end by themselves. */
export async function finishRequests(server: Server, closeStreams: () => void): Promise<void> {
  const closed = once(server.close(), 'close');
  // Again and again, since a request in flight may yet open a stream, or leave its connection idle.
  const sweeping = setInterval(() => {
    closeStreams();
    server.closeIdleConnections();
  }, 20);
  await closed.finally(() => clearInterval(sweeping));
}
