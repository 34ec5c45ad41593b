import { JetStreamApiCodes, JetStreamApiError, type StreamConfig } from '@nats-io/jetstream';
import type { Refusal } from '#domain';
import { SetupError } from '#settings';
import { type Bus, restoringMark } from './bus.js';

/** The bus did not answer, or would not store. Whether an append landed is then unknown. */
export class LogUnavailable extends Error {
  constructor(cause: unknown) {
    super(`The log is unavailable (${cause instanceof Error ? cause.message : String(cause)})`, { cause });
  }

  get refusal(): Refusal {
    return {
      code: 'log_unavailable',
      detail: `${this.message}. Check NATS and its disk, then repeat the request with the same Idempotency-Key.`,
    };
  }
}

/** A NATS node that has yet to learn that it no longer leads answers from an old log, for a moment. */
export class StaleAnswer extends LogUnavailable {
  constructor(subject: string, streamSeq: number) {
    super(`NATS answered without commit ${streamSeq} of ${subject}`);
  }
}

export const orUnavailable = <T>(request: Promise<T>): Promise<T> =>
  request.catch((cause: unknown) => {
    throw new LogUnavailable(cause);
  });

export const hasCode = (error: unknown, ...codes: number[]): boolean =>
  error instanceof JetStreamApiError && codes.includes(error.code);

/** A stream that exists is left as the operator has it, with its number of replicas, say. */
export async function ensureStream(
  { manager, replicas }: Bus,
  config: Partial<StreamConfig> & { name: string },
): Promise<void> {
  const found = await manager.streams.info(config.name).catch((error: unknown) => {
    if (!hasCode(error, JetStreamApiCodes.StreamNotFound)) throw error;
    return manager.streams.add({ num_replicas: replicas, ...config });
  });
  if (found.config.metadata?.[restoringMark]) {
    throw new SetupError(
      'A restore has not finished, so the log is incomplete. If it is no longer running, run "mutirao restore <file>" again.',
    );
  }
}
