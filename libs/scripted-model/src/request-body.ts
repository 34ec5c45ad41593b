import type { IncomingMessage } from 'node:http';
import { ApiError, invalidRequest } from './api-error.js';

const MAX_BYTES = 32 * 1024 * 1024;

// UTF-8 cannot carry half a pair, so one can only arrive escaped; bodies without such an escape skip the walk.
const ESCAPED_SURROGATE = /\\ud[89a-f]/i;

/** An oversized body is still drained, or the client would see a broken pipe in place of the 413. */
export async function readBody(request: IncomingMessage): Promise<string> {
  const chunks: Buffer[] = [];
  let bytes = 0;
  for await (const chunk of request as AsyncIterable<Buffer>) {
    bytes += chunk.length;
    if (bytes <= MAX_BYTES) chunks.push(chunk);
  }
  if (bytes > MAX_BYTES)
    throw new ApiError(413, 'request_too_large', 'Request exceeds the maximum size of 32 MB');
  return Buffer.concat(chunks).toString();
}

export function parseBody(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    throw invalidRequest('The request body is not valid JSON');
  }
}

export function checkSurrogates(text: string): void {
  if (!ESCAPED_SURROGATE.test(text)) return;
  JSON.parse(text, (key, value: unknown) => {
    if (key.isWellFormed() && (typeof value !== 'string' || value.isWellFormed())) return value;
    throw invalidRequest('The request body is not valid JSON: lone surrogate in string');
  });
}
