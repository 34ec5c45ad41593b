import type { CacheControlEphemeral } from '@anthropic-ai/sdk/resources/messages';
import { invalidRequest } from './api-error.js';
import type { Prompt } from './prompt.js';

const MAX_BREAKPOINTS = 4;

export interface Breakpoint {
  /** How many parts of the prompt it covers. */
  length: number;
  ttl: '5m' | '1h';
}

/** The request's cache breakpoints, in order. The top-level marker stands for one on the last block. */
export function findBreakpoints(
  prompt: Prompt,
  topLevel: CacheControlEphemeral | null | undefined,
): Breakpoint[] {
  const breakpoints = prompt.flatMap(({ marker }, index): Breakpoint[] =>
    marker ? [{ length: index + 1, ttl: marker.ttl ?? '5m' }] : [],
  );
  if (topLevel) {
    const ttl = topLevel.ttl ?? '5m';
    const last = breakpoints.at(-1);
    if (last?.length !== prompt.length) breakpoints.push({ length: prompt.length, ttl });
    else if (last.ttl !== ttl) throw invalidRequest("cache_control: its ttl differs from the last block's");
  }

  if (breakpoints.length > MAX_BREAKPOINTS) {
    throw invalidRequest(
      `A maximum of ${MAX_BREAKPOINTS} blocks with cache_control may be provided. Found ${breakpoints.length}.`,
    );
  }
  if (breakpoints.some(({ ttl }, index) => ttl === '1h' && breakpoints[index - 1]?.ttl === '5m')) {
    throw invalidRequest("a ttl='1h' cache_control block must not come after a ttl='5m' cache_control block");
  }
  return breakpoints;
}
