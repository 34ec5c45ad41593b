import type { RequestHandler } from 'express';
import { Problem } from './problem.js';
import { probes } from './requests.js';

const loopback = ['localhost', '127.0.0.1', '[::1]'];

/** Keeps a page on another name, pointed at this address, from reading the API. Probes come by pod address. */
export function knownHosts(publicUrl: string): RequestHandler {
  const known = [...loopback, new URL(publicUrl).hostname];
  return ({ path, headers: { host = '' } }, _, next) => {
    if (known.includes(host.toLowerCase().replace(/:\d+$/, '')) || probes.includes(path)) {
      next();
      return;
    }
    next(
      new Problem(
        'unknown_host',
        `This server does not answer to "${host}". Set MUTIRAO_PUBLIC_URL to the address that people use.`,
      ),
    );
  };
}
