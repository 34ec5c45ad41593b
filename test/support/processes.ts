import { spawn } from 'node:child_process';
import { randomInt } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { packagePath } from '#settings';
import { eventually } from './client.js';

const running = new Set<ReturnType<typeof mutirao>>();

/** The built command line, with only the settings given. `root` may be a copy of the package. */
export function mutirao(
  args: string[],
  env: Record<string, string | undefined>,
  cwd: string,
  root = packagePath(),
) {
  const { PATH, HOME, XDG_CACHE_HOME, MUTIRAO_NATS_SERVER } = process.env;
  const child = spawn(process.execPath, [join(root, 'dist/libs/launcher/src/main.js'), ...args], {
    cwd,
    env: { PATH, HOME, XDG_CACHE_HOME, MUTIRAO_NATS_SERVER, ...env },
  });
  const run = {
    child,
    stdout: '',
    stderr: '',
    exited: once(child, 'close').then(([code]) => code as number | null),
    /** Waits for a line of output, and fails at once if the process ends without it. */
    printed: (pattern: RegExp, patienceMs?: number) =>
      eventually(
        () => {
          const match = pattern.exec(run.stdout + run.stderr);
          if (!match && child.exitCode !== null)
            throw new Error(`It ended with:\n${run.stdout}${run.stderr}`);
          return match;
        },
        `mutirao ${args.join(' ')} printing ${pattern}`,
        patienceMs,
      ),
    kill(signal: NodeJS.Signals) {
      child.kill(signal);
      return run.exited;
    },
  };
  child.stdout.setEncoding('utf8').on('data', (text) => (run.stdout += text));
  child.stderr.setEncoding('utf8').on('data', (text) => (run.stderr += text));
  running.add(run);
  void run.exited.then(() => running.delete(run));
  return run;
}

export async function finished(...args: Parameters<typeof mutirao>) {
  const run = mutirao(...args);
  return { code: await run.exited, stdout: run.stdout, stderr: run.stderr };
}

export const killAll = () => Promise.all([...running].map((run) => run.kill('SIGKILL')));

const givenOut = new Set<number>();

/** Below the range that systems give to connections, so it is still free when its server is started again. */
export async function freePort(): Promise<number> {
  const port = randomInt(10_000, 32_000);
  if (givenOut.has(port)) return freePort();
  givenOut.add(port);
  const server = createServer().listen(port, '127.0.0.1');
  const isFree = await once(server, 'listening').then(
    () => once(server.close(), 'close'),
    () => false,
  );
  return isFree ? port : freePort();
}
