import { resolve } from 'node:path';
import { serverDatabase } from '#projection';
import { loadSettings, SetupError } from '#settings';
import { dropProjections } from '../backup/drop-projections.js';
import { claimEmptyLog, fillLog } from '../backup/fill-log.js';
import { checkBackup, readBackup } from '../backup/read-file.js';
import { lockDataDir, openBus } from '../stack.js';
import { Teardown } from '../teardown.js';

export async function restore(file: string): Promise<void> {
  const [path, settings] = [resolve(file), loadSettings()];
  const tally = await checkBackup(path);
  if (settings.databaseUrl) await serverDatabase(settings.databaseUrl);

  const teardown = new Teardown();
  try {
    if (!settings.natsUrls || !settings.databaseUrl) await lockDataDir(settings, teardown);
    const { bus } = await openBus(settings, teardown, console.error);
    await claimEmptyLog(bus);
    await dropProjections(settings);
    await fillLog(bus, readBackup(path));
  } catch (cause) {
    if (cause instanceof SetupError) throw cause;
    throw new SetupError(
      `The restore did not finish (${(cause as Error).message}). Mend that and run it again; it starts afresh.`,
      { cause },
    );
  } finally {
    await teardown.run();
  }
  console.log(
    `Restored ${tally.toString()}. Start Mutirão: it rebuilds its projections and resumes unfinished work.\n` +
      'Settings, the model key, git repositories and sites are not in a backup. ' +
      'Access that was revoked after it was made works again.',
  );
}
