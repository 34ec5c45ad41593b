import { once } from 'node:events';
import { type AddressInfo, connect, createServer, type Socket } from 'node:net';
import type { Stack } from '#launcher';

/** Stands between the browser and the test's own gateway, so that the line can be cut. */
export function useRelay(world: { stack: Stack }) {
  const sockets = new Set<Socket>();
  let isCut = false;
  const server = createServer((near) => {
    if (isCut) return void near.destroy();
    const far = connect(Number(new URL(world.stack.url).port), '127.0.0.1');
    near.pipe(far).pipe(near);
    for (const socket of [near, far]) {
      sockets.add(socket);
      socket.on('error', () => undefined);
      socket.on('close', () => [near, far].forEach((end) => sockets.delete(end.destroy())));
    }
  });

  const relay = {
    get stack() {
      return { ...world.stack, url: `http://127.0.0.1:${(server.address() as AddressInfo).port}` };
    },
    cut() {
      isCut = true;
      sockets.forEach((socket) => socket.destroy());
    },
    mend: () => void (isCut = false),
  };
  beforeAll(() => once(server.listen(0, '127.0.0.1'), 'listening'));
  afterAll(() => {
    relay.cut();
    server.close();
  });
  return relay;
}
