import { useMutation } from '@tanstack/react-query';
import { useRef } from 'react';
import { ApiError, bodyOf, type Reply } from './client';
import { queryClient } from './query-client';

export type CommandHeaders = Record<'Idempotency-Key', string>;

/** `crypto.randomUUID` exists only on secure origins, and an install on a local network may not be one. */
const newKey = () => crypto.getRandomValues(new Uint32Array(4)).join('-');

/**
 * A write. Until the server has given a definite answer, the same input goes with the same idempotency key, so
 * neither an automatic retry nor a second click can make it happen twice.
 */
export function useCommand<Result, Input = void>(
  send: (headers: CommandHeaders, input: Input) => Reply<Result>,
  onDone?: (result: Result, input: Input) => void,
) {
  const unanswered = useRef<{ input: string; key: string }>(undefined);

  return useMutation({
    async mutationFn(input: Input) {
      const serialised = JSON.stringify([input]);
      if (unanswered.current?.input !== serialised) unanswered.current = { input: serialised, key: newKey() };
      return bodyOf(send({ 'Idempotency-Key': unanswered.current.key }, input));
    },
    async onSuccess(result, input) {
      unanswered.current = undefined;
      // Staying pending until the views are fresh keeps a control from offering what was just done.
      await queryClient.invalidateQueries();
      onDone?.(result, input);
    },
    onError(error) {
      if (!(error instanceof ApiError && error.isPassing)) unanswered.current = undefined;
    },
  });
}
