import { readFileSync } from 'node:fs';
import type { z } from 'zod';

/** A fault in how Mutirão was set up. Its message says what to do, so it is shown without a stack. */
export class SetupError extends Error {}

export function validated<T>(schema: z.ZodType<T>, value: unknown, source: string): T {
  const parsed = schema.safeParse(value);
  if (parsed.success) return parsed.data;
  const problems = parsed.error.issues.map(
    ({ path, message }) => `  ${[path.join('.'), message].filter(Boolean).join(': ')}`,
  );
  throw new SetupError([`${source} cannot be used:`, ...problems].join('\n'));
}

/** Undefined where there is no such file. */
export function parseFile<T>(path: string, parse: (text: string) => T): T | undefined {
  try {
    return parse(new TextDecoder('utf-8', { fatal: true }).decode(readFileSync(path)));
  } catch (cause) {
    if ((cause as NodeJS.ErrnoException).code === 'ENOENT') return undefined;
    throw new SetupError(`${path} cannot be read: ${(cause as Error).message}`, { cause });
  }
}

export function listenError(
  error: unknown,
  { host, port }: { host: string; port: number },
  setting = 'PORT',
): unknown {
  const { code, syscall } = error as NodeJS.ErrnoException;
  if (syscall !== 'listen' && syscall !== 'getaddrinfo') return error;
  const why = code === 'EADDRINUSE' ? 'something else is using it' : code;
  return new SetupError(`Cannot listen on ${host}:${port}: ${why ?? ''}. Set another HOST or ${setting}.`, {
    cause: error,
  });
}
