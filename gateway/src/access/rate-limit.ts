import type { Response } from 'express';
import { LRUCache } from 'lru-cache';
import { Problem } from '../http/problem.js';

const minuteMs = 60_000;
const mostKeys = 10_000;

/** Allows each key a minute's worth at once, and the steady rate after that. The idlest keys are forgotten. */
export class RateLimit {
  /** When each key's allowance will be whole again. */
  private readonly wholeAt = new LRUCache<string, number>({ max: mostKeys });
  private readonly costMs: number;

  constructor(
    private readonly perMinute: number,
    private readonly what: string,
    private readonly now = () => performance.now(),
  ) {
    this.costMs = minuteMs / perMinute;
  }

  waitMs(key: string): number {
    return Math.max((this.wholeAt.get(key) ?? 0) + this.costMs - minuteMs - this.now(), 0);
  }

  /** Counts one, or refuses it. A refusal costs nothing, so waiting as long as it says is enough. */
  take(key: string, response: Pick<Response, 'setHeader'>): void {
    const seconds = Math.ceil(this.waitMs(key) / 1000);
    if (seconds > 0) {
      response.setHeader('Retry-After', seconds);
      throw new Problem(
        'rate_limited',
        `That is over ${this.perMinute} ${this.what} a minute. Try again in ${seconds} s.`,
      );
    }
    this.wholeAt.set(key, Math.max(this.wholeAt.get(key) ?? 0, this.now()) + this.costMs);
  }
}
