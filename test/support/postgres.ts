import { execFileSync, spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { chownSync, existsSync, readdirSync } from 'node:fs';
import { dirname, join } from 'node:path';
import pg from 'pg';
import which from 'which';
import { eventually } from './client.js';
import { removeFolder, scratchFolder } from './one-process.js';
import { freePort } from './processes.js';

function binaries(): string {
  const debian = '/usr/lib/postgresql';
  const versions = existsSync(debian)
    ? readdirSync(debian).map((version) => join(debian, version, 'bin/initdb'))
    : [];
  const initdb = versions.findLast(existsSync) ?? which.sync('initdb', { nothrow: true });
  if (!initdb) throw new Error('These tests need PostgreSQL. Install it, so that initdb is on PATH.');
  return dirname(initdb);
}

/** A real PostgreSQL of the test's own, on loopback. */
export async function startPostgres() {
  const [bin, folder, port] = [binaries(), await scratchFolder(), await freePort()];
  // PostgreSQL refuses to run as root.
  const user = process.getuid() === 0 ? { uid: 65534, gid: 65534 } : {};
  if (user.uid) chownSync(folder, user.uid, user.gid);
  const options = { ...user, cwd: folder, stdio: 'ignore' } as const;
  execFileSync(
    join(bin, 'initdb'),
    ['-D', 'data', '-U', 'mutirao', '-A', 'trust', '-E', 'UTF8', '--no-locale', '-N'],
    options,
  );

  const url = `postgres://mutirao@127.0.0.1:${port}/postgres`;
  let server;
  const postgres = {
    url,
    async query(sql: string, at = url) {
      const client = new pg.Client(at).on('error', () => undefined);
      await client.connect();
      return client
        .query(sql)
        .then(({ rows }) => rows)
        .finally(() => client.end());
    },
    async start() {
      server = spawn(
        join(bin, 'postgres'),
        ['-D', 'data', '-p', `${port}`, '-h', '127.0.0.1', '-k', ''],
        options,
      );
      await eventually(() => postgres.query('SELECT 1').catch(() => undefined), 'PostgreSQL answering');
    },
    /** To the server and each of its children. It is stopped first, so that it starts no more of them. */
    async signal(signal: NodeJS.Signals) {
      server.kill('SIGSTOP');
      const children = spawnSync('pgrep', ['-P', `${server.pid}`], { encoding: 'utf8' }).stdout;
      for (const pid of children.match(/\d+/g)) process.kill(Number(pid), signal);
      server.kill(signal);
      if (signal === 'SIGKILL') await once(server, 'exit');
    },
    async stop() {
      if (server.kill('SIGINT')) await once(server, 'exit');
    },
    async remove() {
      await postgres.stop();
      await removeFolder(folder);
    },
  };
  await postgres.start();
  return postgres;
}
