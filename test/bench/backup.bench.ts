import { randomUUID } from 'node:crypto';
import { readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { walkExample } from '#launcher';
import { readBackup } from '../../libs/launcher/src/backup/read-file.js';
import { writeBackup } from '../../libs/launcher/src/backup/write-file.js';
import { ownerToken } from '../support/client.js';
import { useStack } from '../support/one-process.js';
import { finished, mutirao } from '../support/processes.js';
import { report, timed } from './figures.js';

const world = useStack();
const inFolder = (file: string) => join(world.folder, file);

/** The whole command, with the start and stop of its nats-server. Memory is the command's own, as Linux has it. */
async function measure(args: string[], env: Record<string, string>) {
  const run = mutirao(args, env, world.folder);
  let peak = 0;
  const watching = setInterval(() => {
    const status = readFileSync(`/proc/${run.child.pid}/status`, 'utf8');
    peak = Number(/VmHWM:\s*(\d+)/.exec(status)?.[1] ?? peak);
  }, 50);
  run.child.once('exit', () => clearInterval(watching));
  const ms = await timed(() => run.exited);
  expect([await run.exited, run.stderr]).toEqual([0, '']);
  return `${(ms / 1000).toFixed(1)} s, peak ${Math.round(peak / 1024)} MB`;
}

it('backs up and restores logs made of copies of the worked example', async () => {
  const { projectId } = await walkExample({ url: world.client.url, token: ownerToken }, () => undefined);
  await finished(['backup', 'example.gz'], {}, world.folder);
  await world.stack.stop();
  const commits: string[] = [];
  for await (const record of readBackup(inFolder('example.gz')))
    if ('commit' in record && record.subject.endsWith(projectId)) commits.push(record.commit);
  const eventsEach = commits.flatMap((commit) => JSON.parse(commit).events).length;

  for (const wanted of [50_000, 200_000]) {
    const copies = Math.ceil(wanted / eventsEach);
    const records = Array.from({ length: copies }, () => `log.project.${randomUUID()}`).flatMap((subject) =>
      commits.map((commit) => ({ subject, commit })),
    );
    await writeBackup(inFolder(`${wanted}.gz`), records);
    const env = { MUTIRAO_DATA_DIR: `data-${wanted}` };
    const megabytes = (bytes: number) => `${Math.round(bytes / 1e6)} MB`;
    report(
      `${copies * eventsEach} events`,
      `${records.length} commits, ${megabytes(copies * Buffer.byteLength(commits.join('')))} of log, ` +
        `${megabytes(statSync(inFolder(`${wanted}.gz`)).size)} of backup`,
    );
    report('  restore', await measure(['restore', `${wanted}.gz`], env));
    report('  backup', await measure(['backup', `${wanted}-again.gz`], env));
    expect(statSync(inFolder(`${wanted}-again.gz`)).size).toBe(statSync(inFolder(`${wanted}.gz`)).size);
  }
}, 600_000);
