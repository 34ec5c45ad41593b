import { TurnTaking } from '#log';

const turns = new TurnTaking();

/** Runs `work` once all earlier work under the same key, such as a folder, has ended anywhere in this process. */
export const inTurn = <T>(key: unknown, work: () => T | Promise<T>): Promise<T> => turns.run(key, work);
