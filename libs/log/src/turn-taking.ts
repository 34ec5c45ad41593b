/** Runs tasks one at a time for each key, in the order given. */
export class TurnTaking {
  private readonly last = new Map<unknown, Promise<unknown>>();

  run<T>(key: unknown, task: () => T | Promise<T>): Promise<T> {
    const result = (this.last.get(key) ?? Promise.resolve()).then(task);
    const forget = () => this.last.get(key) === settled && this.last.delete(key);
    const settled: Promise<unknown> = result.then(forget, forget);
    this.last.set(key, settled);
    return result;
  }
}
