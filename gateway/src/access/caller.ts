import { createHash } from 'node:crypto';
import { createParamDecorator } from '@nestjs/common';
import type { Request } from 'express';
import type { RequestKey } from '#domain';
import { correlationIdOf } from '../http/requests.js';

export interface Caller {
  personId: string;
  requestKey?: RequestKey;
  correlationId?: string;
}

export type SignedRequest = Request & { personId: string };

const digestOf = (...parts: unknown[]) =>
  createHash('sha256').update(JSON.stringify(parts)).digest('hex').slice(0, 32);

/** The authenticated person, and which request this is. A key belongs to one person and one route. */
export const By = createParamDecorator((_, context): Caller => {
  const request = context.switchToHttp().getRequest<SignedRequest>();
  const { personId, method, path } = request;
  const key = request.get('Idempotency-Key');
  const correlationId = correlationIdOf(request);
  if (!key) return { personId, correlationId };
  return {
    personId,
    correlationId,
    requestKey: { id: digestOf(personId, method, path, key), digest: digestOf(bodyDigestInput(request)) },
  };
});

/** A body nested too deeply to serialise is refused by validation, so it needs no digest. */
function bodyDigestInput({ body }: Request): string {
  try {
    return JSON.stringify(body ?? {});
  } catch {
    return '';
  }
}
