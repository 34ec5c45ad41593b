import createClient from 'openapi-fetch';
import type { paths, Schemas } from './types';

export const api = createClient<paths>();

/** A refusal by the server, or the code `unreachable` when no proper answer came. */
export class ApiError extends Error {
  constructor(
    readonly code: string,
    detail = '',
    readonly status = 0,
  ) {
    super(detail);
  }

  /** Whether asking again, unchanged, may go differently. */
  get isPassing(): boolean {
    return this.status === 0 || this.status >= 500;
  }
}

export type Reply<T> = Promise<{ data?: T; error?: unknown; response: Response }>;

/** The body of a reply from `api`. Anything else is thrown as an `ApiError`. */
export async function bodyOf<T>(reply: Reply<T>): Promise<T> {
  const { data, error, response } = await reply.catch(() => {
    throw new ApiError('unreachable');
  });
  if (response.ok) return data as T;
  const { code, detail } = (error ?? {}) as Partial<Schemas['Problem']>;
  throw new ApiError(code ?? 'unreachable', detail, response.status);
}

export const hasCode = (error: unknown, code: string): boolean =>
  error instanceof ApiError && error.code === code;
