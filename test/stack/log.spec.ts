import { randomUUID } from 'node:crypto';
import { provideNatsServer, startNatsServer } from '#launcher';
import { type Bus, connectBus, connectionOptions, EventLog, LogUnavailable, Store } from '#log';
import { removeFolder, scratchFolder } from '../support/one-process.js';
import { range } from '../support/sse.js';

let folder: string;
let server: Awaited<ReturnType<typeof startNatsServer>>;
let bus: Bus;
let log: EventLog;

/** Each event records how many came before it, so a decision made on an old state shows. */
const counter = {
  initial: [] as number[],
  evolve: (state, events) => [...state, ...events.map(({ before }) => before)],
};
const count = (store: Store<number[], any>, subject: string) =>
  store.transact(subject, (state) => ({ events: [{ before: state.length }] }));
const newSubject = () => `log.project.${randomUUID()}`;

beforeAll(async () => {
  folder = await scratchFolder();
  const { path } = await provideNatsServer({
    configuredPath: process.env.MUTIRAO_NATS_SERVER,
    progress: () => undefined,
  });
  server = await startNatsServer({ binary: path, dataDir: folder });
  bus = await connectBus(connectionOptions([server.url], server.token));
  log = await EventLog.open(bus);
});
afterAll(async () => {
  await bus.connection.close();
  await server.stop();
  await removeFolder(folder);
});

it('lets racing writers each decide on the latest state', async () => {
  const subject = newSubject();
  const stores = range(1, 4).map(() => new Store(log, counter));
  await Promise.all(range(0, 59).map((index) => count(stores[index % 4], subject)));
  expect(await new Store(log, counter).read(subject)).toMatchObject({ state: range(0, 59), seq: 60 });
});

it('does not refuse on a state that is out of date', async () => {
  const [subject, stale, other] = [newSubject(), new Store(log, counter), new Store(log, counter)];
  await count(stale, subject);
  await count(other, subject);
  expect((await stale.transact(subject, (state) => ({ id: `${state.length}`, events: [] }))).id).toBe('2');
});

it('gives no state without a commit that it was asked for, when a deposed leader has not heard of it', async () => {
  const subject = newSubject();
  await count(new Store(log, counter), subject);
  const commit = await log.next(subject, 0);
  let isDeposed = true;
  const next = async (...args: [string, number]) => (isDeposed ? undefined : log.next(...args));
  const store = new Store({ next } as EventLog, counter);
  await expect(store.including(commit)).rejects.toThrow(LogUnavailable);
  isDeposed = false;
  expect((await store.including(commit)).state).toEqual([0]);
});

it('finds its own commit after a lost acknowledgement, even behind a later one', async () => {
  const subject = newSubject();
  let lost = false;
  const publish = async (...args: Parameters<Bus['jetStream']['publish']>) => {
    const acknowledgement = await bus.jetStream.publish(...args);
    if (lost) return acknowledgement;
    lost = true;
    await count(new Store(log, counter), subject);
    throw new Error('timeout');
  };
  await count(new Store(await EventLog.open({ ...bus, jetStream: { publish } as any }), counter), subject);
  expect((await new Store(log, counter).read(subject)).state).toEqual([0, 1]);
});

it('goes on from a snapshot of this log, and ignores one from another', async () => {
  const [subject, store] = [newSubject(), new Store(log, counter)];
  await count(store, subject);
  const snapshot = { ...(await store.read(subject)), state: [-1] };
  await count(store, subject);
  const from = async (saved) => (await new Store(log, counter, async () => saved).read(subject)).state;
  expect([await from(snapshot), await from({ ...snapshot, commitId: 'other' })]).toEqual([
    [-1, 1],
    [0, 1],
  ]);
});

it('stores and reads back a commit of nearly 8 MB', async () => {
  const subject = newSubject();
  await new Store(log, counter).transact(subject, () => ({
    events: [{ before: 0, text: 'x'.repeat(8_000_000) }],
  }));
  expect((await new Store(log, counter).read(subject)).state).toEqual([0]);
});

it('refuses to delete or purge', async () => {
  await expect(bus.manager.streams.purge('MUTIRAO_LOG')).rejects.toThrow(/not permitted/);
  await expect(bus.manager.streams.deleteMessage('MUTIRAO_LOG', 1)).rejects.toThrow(/not permitted/);
});

it('lands an insisted commit once, though every acknowledgement of its first attempt was lost', async () => {
  const subject = newSubject();
  let losses = 4;
  const publish = async (...args: Parameters<Bus['jetStream']['publish']>) => {
    const answer = bus.jetStream.publish(...args);
    if (losses-- > 0) await answer.finally(() => Promise.reject(new Error('timeout')));
    return answer;
  };
  const store = new Store(await EventLog.open({ ...bus, jetStream: { publish } as any }), counter);
  const insisting = store.insist(
    subject,
    (state) => ({ events: [{ before: state.length }] }),
    new AbortController().signal,
  );
  expect(await insisting).toEqual([0]);
});
