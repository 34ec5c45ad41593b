import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createServer } from 'node:net';
import { packagePath } from '#settings';
import { eventually } from './client.js';

const running = new Set<ReturnType<typeof mutirao>>();

/** The built command line, with only the settings given. */
export function mutirao(args: string[], env: Record<string, string | undefined>, cwd: string) {
  const { PATH, HOME, XDG_CACHE_HOME, MUTIRAO_NATS_SERVER } = process.env;
  const child = spawn(process.execPath, [packagePath('dist/libs/launcher/src/main.js'), ...args], {
    cwd,
    env: { PATH, HOME, XDG_CACHE_HOME, MUTIRAO_NATS_SERVER, ...env },
  });
  const run = {
    child,
    stdout: '',
    stderr: '',
    exited: once(child, 'close').then(([code]) => code as number | null),
    /** Waits for a line of output, and fails at once if the process ends without it. */
    printed: (pattern: RegExp) =>
      eventually(
        () => {
          const match = pattern.exec(run.stdout + run.stderr);
          if (!match && child.exitCode !== null)
            throw new Error(`It ended with:\n${run.stdout}${run.stderr}`);
          return match;
        },
        `mutirao ${args.join(' ')} printing ${pattern}`,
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

export async function freePort(): Promise<number> {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address() as { port: number };
  await once(server.close(), 'close');
  return port;
}
