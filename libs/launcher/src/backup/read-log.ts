import { type Bus, Objects, streamNames } from '#log';
import type { BackupRecord } from './records.js';

const longestSilenceMs = 30_000;

/**
 * The log up to one commit, then the objects. The log is only appended to, and an object is stored before
 * the event that names it, so this is a whole state however much is written meanwhile.
 */
export async function* recordsUpTo(bus: Bus, lastStreamSeq: number): AsyncGenerator<BackupRecord> {
  yield* commitsUpTo(bus, lastStreamSeq);
  const objects = new Objects(bus);
  for (const name of await objects.names()) {
    const [bytes, metadata] = [await objects.get(name), await objects.metadataOf(name)];
    if (bytes) yield { object: name, metadata, base64: bytes.toString('base64') };
  }
}

async function* commitsUpTo({ jetStream }: Bus, lastStreamSeq: number): AsyncGenerator<BackupRecord> {
  const consumer = await jetStream.consumers.get(streamNames.log, { inactive_threshold: longestSilenceMs });
  const messages = await consumer.consume({ max_messages: 200, expires: 10_000, idle_heartbeat: 2_000 });
  // The client would wait for ever for a server that is gone.
  const silence = setTimeout(() => messages.stop(), longestSilenceMs);
  try {
    for await (const message of messages) {
      yield { subject: message.subject, commit: message.string() };
      if (message.seq >= lastStreamSeq) return;
      silence.refresh();
    }
    throw new Error('NATS stopped answering');
  } finally {
    clearTimeout(silence);
    messages.stop();
  }
}
