import { existsSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { EventLog } from '#log';
import { loadSettings, SetupError } from '#settings';
import { recordsUpTo } from '../backup/read-log.js';
import { writeBackup } from '../backup/write-file.js';
import { stopSignal } from '../stop-signal.js';
import { Teardown } from '../teardown.js';
import { joinRunningStack, openOwnBus } from './credentials.js';

export async function backup(file: string): Promise<void> {
  const [path, settings] = [resolve(file), loadSettings()];
  if (existsSync(path))
    throw new SetupError(`${path} exists, and a backup replaces nothing. Choose a new name.`);
  // An empty backup, made in the wrong folder, would be found out only when it was needed.
  const nothingThere = new SetupError(
    `There is no log to back up in ${settings.natsUrls ? 'the NATS at NATS_URL' : settings.dataDir}. ` +
      'Run this in the folder, and with the settings, that Mutirão is started with.',
  );
  if (!settings.natsUrls && !existsSync(join(settings.dataDir, 'log'))) throw nothingThere;

  const teardown = new Teardown();
  const interrupted = new AbortController();
  void stopSignal().then(() => interrupted.abort());
  try {
    const { bus } = (await joinRunningStack(settings, teardown)) ?? (await openOwnBus(settings, teardown));
    const last = await (await EventLog.open(bus)).lastStreamSeq();
    if (last === 0) throw nothingThere;
    const tally = await writeBackup(path, recordsUpTo(bus, last), interrupted.signal).catch(
      (cause: unknown) => {
        throw new SetupError(`No backup was written to ${path}: ${(cause as Error).message}.`, { cause });
      },
    );
    console.log(`Backed up ${tally.toString()} to ${path}`);
  } finally {
    await teardown.run();
  }
}
