/** Resolves on the first request to stop. Later ones are ignored, since npm passes on a Ctrl-C that we also get. */
export const stopSignal = (): Promise<NodeJS.Signals> =>
  new Promise((resolve) => {
    for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP'] as const) process.on(signal, resolve);
  });
