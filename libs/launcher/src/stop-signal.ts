import { setTimeout as sleep } from 'node:timers/promises';

/** Resolves on the first request to stop. Later ones are ignored, since npm passes on a Ctrl-C that we also get. */
export const stopSignal = (): Promise<NodeJS.Signals> =>
  new Promise((resolve) => {
    for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP'] as const) process.on(signal, resolve);
  });

/** Resolves on a further request, once the copy of the first that npm may pass on has had time to arrive. */
export const secondStopSignal = (): Promise<NodeJS.Signals> =>
  sleep(500, undefined, { ref: false }).then(stopSignal);
