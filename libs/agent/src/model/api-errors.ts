import { APIError } from '@anthropic-ai/sdk';
import type { Failure } from '#domain';

const asApiError = (error: unknown) => (error instanceof APIError ? (error as APIError) : undefined);

/** The API has no code for this one, only its wording. */
export function isPromptTooLong(error: unknown): boolean {
  const api = asApiError(error);
  return (
    api?.status === 413 ||
    (api?.status === 400 && /prompt is too long|context (limit|window|length)/i.test(api.message))
  );
}

export function failureOf(error: unknown, midStream: boolean): Failure {
  const api = asApiError(error);
  const said = (api?.apiMessage ?? (error instanceof Error ? error.message : String(error))).slice(0, 500);
  const failure = (reason: string, what: string, remedy: string, origin: Failure['origin'] = 'infra') => ({
    origin,
    reason,
    message: `${what} (${said}). ${remedy}`,
  });

  if (midStream)
    return failure('stream_interrupted', "The model's reply kept breaking off", 'Retry the turn.');
  switch (api?.status) {
    case undefined:
      return failure(
        'model_unreachable',
        'The model could not be reached',
        'Check the network and ANTHROPIC_BASE_URL, then retry.',
      );
    case 401:
    case 403:
      return failure(
        'invalid_key',
        'The model refused the key',
        'Check ANTHROPIC_API_KEY, restart, and retry.',
      );
    case 402:
      return failure('spend_cap', "The model's account has no credit", 'Add credit, then retry.');
    case 404:
      return failure(
        'unknown_model',
        'The server has no such model',
        'Check MUTIRAO_MODEL and ANTHROPIC_BASE_URL.',
      );
    case 429:
      return api.headers?.has('retry-after')
        ? failure('rate_limited', "The model's rate limit was reached", 'Wait a minute, then retry.')
        : failure(
            'spend_cap',
            "The model's account reached its spending limit",
            'Raise it with the provider, then retry.',
          );
    default:
      return api && api.status >= 500
        ? failure('overloaded', 'The model is overloaded or down', 'Wait a moment, then retry.')
        : failure(
            'invalid_request',
            'The model refused the request',
            'Retry, which starts a new transcript.',
            'model',
          );
  }
}
