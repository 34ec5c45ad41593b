import { execFile } from 'node:child_process';
import { setTimeout as sleep } from 'node:timers/promises';
import { promisify } from 'node:util';

/** Returns what the command printed. A failure carries the end of what it complained of. */
export async function runCommand(
  command: string,
  args: string[],
  options: { timeout: number; cwd?: string },
): Promise<string> {
  const env = { ...process.env, LC_ALL: 'C' };
  for (let attempt = 1; ; attempt++) {
    try {
      return (await promisify(execFile)(command, args, { ...options, env, killSignal: 'SIGKILL' })).stdout;
    } catch (cause) {
      // A program that was just written can still be open, for an instant, in a child forked meanwhile.
      if ((cause as Failure).code !== 'ETXTBSY' || attempt === 20)
        throw new Error(`${command} ${describeFailure(cause as Failure)}`, { cause });
      await sleep(100);
    }
  }
}

interface Failure {
  code?: string | number | null;
  killed?: boolean;
  stderr?: string;
}

function describeFailure({ code, killed, stderr = '' }: Failure): string {
  if (code === 'ENOENT') return 'was not found';
  if (killed) return 'did not finish in time';
  return `failed: ${stderr.trim().split('\n').slice(-3).join(' ') || String(code)}`;
}
