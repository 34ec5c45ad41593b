import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import pg from 'pg';
import type { Settings } from '#settings';
import { serviceNames } from '../stack.js';

/**
 * A projection that outlived the log may fit the restored one exactly. Its position would then claim that
 * the work owed up to there is on the queue, which it no longer is.
 */
export async function dropProjections({ databaseUrl, dataDir }: Settings): Promise<void> {
  if (!databaseUrl) return rm(join(dataDir, 'projections'), { recursive: true, force: true });
  const client = new pg.Client(databaseUrl);
  await client.connect();
  const schemas = serviceNames.map((name) => `mutirao_${name.replaceAll('-', '_')}`);
  await client.query(`DROP SCHEMA IF EXISTS ${schemas.join(', ')} CASCADE`).finally(() => client.end());
}
