import type { Request, Response } from 'express';
import type { Access, AccessSnapshot } from '#access';
import { RateLimit } from './rate-limit.js';

/** No address is longer, but a proxy's header may be. */
const addressOf = ({ ip = '' }: Request) => ip.slice(0, 45);

/**
 * Limits the wrong secrets that come from one address. Many people may share it, so a right secret always gets
 * through; past the limit, unknown ones wait for a shared look at the log, and cannot load it.
 */
export class Attempts {
  private readonly limit: RateLimit;

  constructor(
    private readonly access: Access,
    perMinute: number,
    what: string,
  ) {
    this.limit = new RateLimit(perMinute, `${what} from one address`);
  }

  look(request: Request, hash: string): Promise<AccessSnapshot> {
    const isSuspect =
      !this.access.latest.state.credentials.has(hash) && this.limit.waitMs(addressOf(request)) > 0;
    return isSuspect ? this.access.readShared() : this.access.read();
  }

  /** Throws once the address is past the limit. */
  failed(request: Request, response: Response): void {
    this.limit.take(addressOf(request), response);
  }
}
