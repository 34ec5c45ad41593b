import { randomUUID } from 'node:crypto';
import type { Request, RequestHandler } from 'express';
import type { Runtime } from '#service';

const header = 'X-Request-Id';
const wellFormed = /^[\w.:-]{1,128}$/;
export const probes = ['/healthz', '/readyz'];

export const correlationIdOf = ({ res }: Request): string | undefined => res?.get(header);

/** Names each request, and counts and logs its answer. */
export const requests =
  (runtime: Runtime): RequestHandler =>
  (request, response, next) => {
    const began = performance.now();
    const given = request.get(header) ?? '';
    const correlationId = wellFormed.test(given) ? given : randomUUID();
    response.setHeader(header, correlationId);
    // So that the client's next request goes to a replica that stays.
    if (runtime.isDraining) response.setHeader('Connection', 'close');

    response.on('close', () => {
      const route = (request.route as { path: string } | undefined)?.path ?? 'other';
      if (probes.includes(route)) return;
      // 499 is the usual mark of a client that left before the answer.
      const status = response.headersSent ? response.statusCode : 499;
      const ms = performance.now() - began;
      runtime.metrics.answered({ correlationId, method: request.method, route, status, ms });
    });
    next();
  };
