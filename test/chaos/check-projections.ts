import { type Entry, type EventLog, Store } from '#log';
import { projectFold } from '#service';
import type { Deployment } from '../cluster/deployment.js';
import { eventually } from '../support/client.js';
import { groupBy, type Violation } from './check-log.js';

const schemaOf = (service: string) => `mutirao_${service.replaceAll('-', '_')}`;

/** Each service's rows against those that come of the log alone. */
export async function checkProjections(deployment: Deployment, entries: Entry[]): Promise<Violation[]> {
  const { postgres } = deployment;
  const details: string[] = [];
  const services = [...new Set(deployment.replicas.map(({ name }) => name))];
  const caughtUp = (service: string, url?: string) =>
    eventually(async () => {
      const [saved] = await postgres.query(`SELECT "streamSeq" FROM ${schemaOf(service)}.position`, url);
      return Number(saved.streamSeq) >= entries.at(-1).streamSeq;
    }, `${service} catching up`).catch((error: Error) => details.push(error.message));

  // The gateway alone keeps rows beside its snapshots. A new one builds them in an empty database.
  await postgres.query('CREATE DATABASE rebuilt');
  const rebuilt = postgres.url.replace(/\w+$/, 'rebuilt');
  await deployment.add('gateway', { DATABASE_URL: rebuilt });
  await Promise.all([caughtUp('gateway', rebuilt), ...services.map((service) => caughtUp(service))]);

  const rows = async (sql: string, url?: string) =>
    (await postgres.query(sql, url)).map((row) => JSON.stringify(row)).sort();
  const tables = await postgres.query(
    `SELECT tablename FROM pg_tables WHERE schemaname = 'mutirao_gateway' AND tablename <> 'snapshot'`,
  );
  for (const { tablename } of tables) {
    const sql = `SELECT * FROM mutirao_gateway.${tablename}`;
    const [kept, fresh] = [await rows(sql), await rows(sql, rebuilt)];
    if (fresh.length === 0 || kept.join() !== fresh.join())
      details.push(`${tablename} has ${kept.length} rows that are not the ${fresh.length} rebuilt`);
  }

  // Every pipeline is over, so the log owes nothing.
  for (const service of services.filter((name) => name !== 'gateway')) {
    const listsNothing = async () => (await rows(`SELECT * FROM ${schemaOf(service)}.owed`)).length === 0;
    await eventually(listsNothing, `${service} listing no work as owed`, 20_000).catch((error: Error) =>
      details.push(error.message),
    );
  }

  // When a snapshot is taken depends on timing, so each is compared with the log up to its own place.
  const due = await rows('SELECT subject FROM mutirao_gateway.snapshot', rebuilt);
  const subjects = groupBy(entries, ({ subject }) => subject);
  for (const service of services) {
    const table = `${schemaOf(service)}.snapshot`;
    if ((await rows(`SELECT subject FROM ${table}`)).join() !== due.join())
      details.push(`${service} lacks snapshots, or has too many`);
    const fold =
      service === 'gateway'
        ? projectFold
        : (await import(`../../services/${service}/src/index.js`)).service.fold;
    for (const { subject, folded } of await postgres.query(`SELECT * FROM ${table}`)) {
      const kept = JSON.parse(folded);
      const next = async (_: string, after: number) =>
        subjects.get(subject).find(({ streamSeq }) => streamSeq > after && streamSeq <= kept.streamSeq);
      const fresh = await new Store({ next } as EventLog, fold).read(subject);
      if (
        ['state', 'seq', 'receipts'].some(
          (part) => JSON.stringify(kept[part]) !== JSON.stringify(fresh[part]),
        )
      )
        details.push(`${service}'s snapshot of ${subject} is not what the log gives`);
    }
  }
  return details.map((detail) => ({ rule: 'projection', detail }));
}
