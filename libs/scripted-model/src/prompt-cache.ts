import type { Usage } from '@anthropic-ai/sdk/resources/messages';
import { LRUCache } from 'lru-cache';
import type { Breakpoint } from './breakpoints.js';
import { digestPrefixes, tokensOf, type Prompt } from './prompt.js';

const LOOKBACK_BLOCKS = 20;
const MINIMUM_TOKENS = 1_024;
const MAX_ENTRIES = 20_000;
const LIFETIME_MS = { '5m': 5 * 60_000, '1h': 60 * 60_000 };

export type InputUsage = Pick<
  Usage,
  'input_tokens' | 'cache_read_input_tokens' | 'cache_creation_input_tokens' | 'cache_creation'
>;

const lookback = ({ length }: Breakpoint): number[] =>
  Array.from({ length: Math.min(length, LOOKBACK_BLOCKS) }, (_, back) => length - back);

/** Remembers digests of prompt prefixes, never the prompts themselves. */
export class PromptCache {
  private readonly entries = new LRUCache<string, { ttl: Breakpoint['ttl']; usedAt: number }>({
    max: MAX_ENTRIES,
  });

  constructor(private readonly now: () => number) {}

  /** Reads the longest prefix it has, writes the rest up to the last breakpoint, and bills each share. */
  account(model: string, prompt: Prompt, requested: Breakpoint[]): InputUsage {
    const breakpoints = requested.filter(({ length }) => tokensOf(prompt, length) >= MINIMUM_TOKENS);
    const digestOf = digestPrefixes(prompt, breakpoints.flatMap(lookback));
    const keyOf = (length: number) => digestOf(length) + model;

    const hits = breakpoints.map((breakpoint) =>
      lookback(breakpoint).find((length) => this.renew(keyOf(length))),
    );
    breakpoints.forEach(({ length, ttl }, index) => {
      if (hits[index] !== length) this.entries.set(keyOf(length), { ttl, usedAt: this.now() });
    });

    const tokensUpTo = (length = 0) => tokensOf(prompt, length);
    const read = Math.max(0, ...hits.map((length) => tokensUpTo(length)));
    const hourLong = Math.max(read, tokensUpTo(breakpoints.findLast(({ ttl }) => ttl === '1h')?.length));
    const cached = tokensUpTo(breakpoints.at(-1)?.length);
    return {
      input_tokens: tokensOf(prompt) - cached,
      cache_read_input_tokens: read,
      cache_creation_input_tokens: cached - read,
      cache_creation: {
        ephemeral_1h_input_tokens: hourLong - read,
        ephemeral_5m_input_tokens: cached - hourLong,
      },
    };
  }

  /** False when there is no live entry to renew. */
  private renew(key: string): boolean {
    const entry = this.entries.get(key);
    if (!entry || this.now() - entry.usedAt >= LIFETIME_MS[entry.ttl]) return false;
    entry.usedAt = this.now();
    return true;
  }
}
