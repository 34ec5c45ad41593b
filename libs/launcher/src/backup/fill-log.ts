import { JetStreamApiCodes, JetStreamApiError } from '@nats-io/jetstream';
import { type Bus, EventLog, Objects, restoringMark, streamNames } from '#log';
import { SetupError } from '#settings';
import type { BackupRecord } from './records.js';

const inFlight = { commits: 500, bytes: 8 * 1024 * 1024 };
const appendTimeoutMs = 60_000;

const ignoreMissing = (error: unknown) => {
  if (error instanceof JetStreamApiError && error.code === JetStreamApiCodes.StreamNotFound) return undefined;
  throw error;
};

/** Leaves an empty log that is marked as being restored, which no service will open. */
export async function claimEmptyLog(bus: Bus): Promise<void> {
  const { streams } = bus.manager;
  const found = await streams.info(streamNames.log).catch(ignoreMissing);
  if (found?.config.metadata?.[restoringMark]) {
    // Purge is denied, but the part that an interrupted restore wrote can go with its stream.
    await streams.delete(streamNames.log);
    await streams.add(found.config);
  } else {
    if (found && found.state.last_seq > 0) {
      throw new SetupError(
        'This install has a log that is not empty, so nothing was restored. Starting Mutirão once is enough to ' +
          'write to it. Restore into a new MUTIRAO_DATA_DIR, or into a NATS that Mutirão has not used.',
      );
    }
    if (found && found.state.consumer_count > 0) {
      throw new SetupError(
        'Services are following this log, so nothing was restored. Stop them, wait 30 seconds, and try again.',
      );
    }
    await EventLog.open(bus);
    await mark(bus, true);
  }
  // It remembers recent tickets, and would drop as repeats those that the restored log owes again.
  await streams.delete(streamNames.work).catch(ignoreMissing);
}

/** The mark comes off only when the last record is on disk. */
export async function fillLog(bus: Bus, records: AsyncIterable<BackupRecord>): Promise<void> {
  const objects = new Objects(bus);
  let batch: { subject: string; commit: string }[] = [];
  let [stored, bytes] = [0, 0];

  const flush = async () => {
    const acks = await Promise.all(
      batch.map(({ subject, commit }) =>
        bus.jetStream.publish(subject, commit, { timeout: appendTimeoutMs }),
      ),
    );
    if (acks.some(({ seq }, index) => seq !== stored + index + 1))
      throw new Error('something else wrote to the log');
    [stored, batch, bytes] = [stored + batch.length, [], 0];
  };

  for await (const record of records) {
    if ('object' in record) {
      await objects.put(record.object, Buffer.from(record.base64, 'base64'), record.metadata);
      continue;
    }
    batch.push(record);
    bytes += record.commit.length;
    if (batch.length >= inFlight.commits || bytes >= inFlight.bytes) await flush();
  }
  await flush();
  await mark(bus, false);
}

async function mark({ manager: { streams } }: Bus, isRestoring: boolean): Promise<void> {
  const { metadata } = (await streams.info(streamNames.log)).config;
  await streams.update(streamNames.log, {
    metadata: { ...metadata, [restoringMark]: isRestoring ? 'yes' : '' },
  });
}
