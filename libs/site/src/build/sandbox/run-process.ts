import { spawn, type ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import type { Writable } from 'node:stream';
import { setTimeout as sleep } from 'node:timers/promises';
import { CommandLog } from './command-log.js';

export interface Outcome {
  ok: boolean;
  timedOut: boolean;
  log: string;
}

export interface Launch {
  command: string[];
  cwd: string;
  env: Record<string, string>;
}

// The shell stays as process 1, so that when it exits the kernel ends whatever the command left behind.
const AS_INIT = '"$@" 2>&1; exit $?';

// Without a namespace, a watcher ends the process group when our end of stdin closes, however we die.
const AS_GROUP = `
exec 3<&0
(read -r _ <&3; kill -s KILL 0) >/dev/null 2>&1 &
exec "$@" 3<&- </dev/null 2>&1
`;

const LAST_OUTPUT_MS = 1_000;

export function startConfined(bwrap: string, view: string[], { command, cwd, env }: Launch): ChildProcess {
  const child = spawn(bwrap, ['--args', '3', '/bin/sh', '-c', AS_INIT, 'sh', ...command], {
    cwd: '/',
    env: {},
    detached: true,
    stdio: ['ignore', 'pipe', 'pipe', 'pipe'],
  });
  // Through a pipe, the variables neither show in the process table nor act on bubblewrap itself.
  const args = [...view, '--chdir', cwd, ...Object.entries(env).flatMap((pair) => ['--setenv', ...pair])];
  const pipe = child.stdio[3] as Writable;
  pipe.on('error', () => undefined); // An early exit is told by its status.
  pipe.end(args.map((arg) => `${arg.replaceAll('\0', '')}\0`).join(''));
  return child;
}

export function startUnconfined({ command, cwd, env }: Launch): ChildProcess {
  return spawn('/bin/sh', ['-c', AS_GROUP, 'sh', ...command], { cwd, env, detached: true });
}

/** Waits for a process that leads its own group. Throws the signal's reason once it has been stopped. */
export async function outcomeOf(
  child: ChildProcess,
  options: { timeoutMs: number; secrets: string[]; signal?: AbortSignal },
): Promise<Outcome> {
  const log = new CommandLog(options.secrets);
  for (const stream of [child.stdout, child.stderr]) {
    stream?.setEncoding('utf8').on('data', (text: string) => log.add(text));
  }
  const closed = new Promise((resolve) => child.once('close', resolve));
  const stop = () => {
    try {
      if (child.pid) process.kill(-child.pid, 'SIGKILL');
    } catch {
      // It has just ended by itself.
    }
  };
  let timedOut = false;
  const timer = setTimeout(() => {
    timedOut = true;
    stop();
  }, options.timeoutMs);
  options.signal?.addEventListener('abort', stop);
  if (options.signal?.aborted) stop();

  try {
    await once(child, 'exit');
  } finally {
    clearTimeout(timer);
    options.signal?.removeEventListener('abort', stop);
    child.stdin?.destroy();
    // Outside the sandbox, a daemon that left the group could hold the pipes open for ever.
    await Promise.race([closed, sleep(LAST_OUTPUT_MS, undefined, { ref: false })]);
    for (const stream of child.stdio) stream?.destroy();
  }
  options.signal?.throwIfAborted();
  return { ok: child.exitCode === 0, timedOut, log: log.text() };
}
