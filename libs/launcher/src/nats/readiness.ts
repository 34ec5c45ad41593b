import type { ChildProcess } from 'node:child_process';
import { createInterface } from 'node:readline';

const REPORTED_LINES = 8;

// Generous, because a large store is checked block by block after a kill.
const READY_TIMEOUT_MS = 300_000;

/** Follows the server's log until it is ready, and returns the URL it listens on. */
export function waitUntilReady(server: ChildProcess): Promise<string> {
  return new Promise((resolve, reject) => {
    const lastLines: string[] = [];
    let url = '';

    const timer = setTimeout(() => fail('was not ready in time'), READY_TIMEOUT_MS);
    function fail(what: string) {
      clearTimeout(timer);
      reject(new Error([`nats-server ${what}.`, ...lastLines].join('\n  ')));
    }
    server.on('error', (error) => fail(`could not be started: ${error.message}`));
    server.once('close', (status, signal) =>
      fail(`ended before it was ready (${signal ?? `status ${String(status)}`})`),
    );

    if (!server.stderr) return;
    // Reading goes on after the start, or a full pipe would block the server.
    createInterface({ input: server.stderr }).on('line', (line) => {
      if (lastLines.push(line) > REPORTED_LINES) lastLines.shift();
      const address = /Listening for client connections on (\S+)/.exec(line)?.[1];
      if (address) url = `nats://${address}`;
      if (url && line.includes('Server is ready')) {
        clearTimeout(timer);
        resolve(url);
      }
    });
  });
}
