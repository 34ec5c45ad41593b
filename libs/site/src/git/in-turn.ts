const lastInLine = new Map<unknown, Promise<unknown>>();

/** Runs `work` once all earlier work under the same key has ended. */
export async function inTurn<T>(key: unknown, work: () => T | Promise<T>): Promise<T> {
  const turn = (lastInLine.get(key) ?? Promise.resolve()).then(work, work);
  lastInLine.set(key, turn);
  try {
    return await turn;
  } finally {
    if (lastInLine.get(key) === turn) lastInLine.delete(key);
  }
}
