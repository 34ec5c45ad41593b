import { randomUUID } from 'node:crypto';
import { join } from 'node:path';
import { connectBus, connectionOptions, EventLog, projectSubject } from '#log';
import { provideNatsServer, startNatsServer } from '../../../libs/launcher/src/nats/index.js';
import { range } from '../../support/sse.js';

const writers = 50;

/** With Mutirão stopped, copies one project's commits as further projects, with new ids, fifty at a time. */
export async function copyProject(folder: string, projectId: string, copies: number): Promise<string[]> {
  const binary = (
    await provideNatsServer({ configuredPath: process.env.MUTIRAO_NATS_SERVER, progress: console.log })
  ).path;
  const server = await startNatsServer({ binary, dataDir: join(folder, '.mutirao') });
  const bus = await connectBus(connectionOptions([server.url], server.token));
  const log = await EventLog.open(bus);

  const commits: string[] = [];
  for await (const { commitId: id, firstSeq: seq, events, correlationId } of log.entriesOf<any>(
    projectSubject(projectId),
  )) {
    const stored = events.map((event) => ({
      ...event,
      seq: undefined,
      projectId: undefined,
      createdAt: undefined,
    }));
    commits.push(
      JSON.stringify({ v: 1, id, seq, createdAt: events[0].createdAt, events: stored, correlationId }),
    );
  }

  const ids = range(1, copies).map(() => randomUUID());
  const waiting = [...ids];
  await Promise.all(
    range(1, writers).map(async () => {
      for (let id: string; (id = waiting.pop());) {
        for (const commit of commits) {
          await bus.jetStream.publish(
            projectSubject(id),
            commit.replace(/"[0-9a-f]{8}(?=-[0-9a-f]{4}-4)/g, `"${id.slice(0, 8)}`),
            { timeout: 60_000 },
          );
        }
      }
    }),
  );
  await bus.connection.close();
  await server.stop();
  return ids;
}
