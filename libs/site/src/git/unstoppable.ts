import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { statOf, textOrEmpty } from './files.js';
import { killGroup, type Git } from './git.js';
import { inTurn } from './in-turn.js';

/** After this long, the process id on record is taken to be someone else's. */
const LONGEST_RUN_MS = 120_000;

/**
 * It starts only once its process id is on record. It writes to a file, since a pipe to a dead
 * parent would kill git halfway.
 */
const PREAMBLE = `
read -r go || exit 1
scratch=$1; shift
exec </dev/null >"$scratch.log" 2>&1
trap 'rm -f "$scratch.pid"' EXIT
`;

function isAlive(pid: number): boolean {
  try {
    return pid > 0 && process.kill(pid, 0);
  } catch {
    return false;
  }
}

/** Runs the steps that change someone else's repository in their own session, to finish even if we are killed. */
export class Unstoppable {
  private readonly scratch: string;

  constructor(privateDir: string) {
    this.scratch = join(privateDir, 'landing');
  }

  /** Waits for a script that outlived an earlier process, so that its outcome is known before anyone asks. */
  async settled(): Promise<void> {
    const record = `${this.scratch}.pid`;
    const deadline = ((await statOf(record))?.mtimeMs ?? 0) + LONGEST_RUN_MS;
    while (Date.now() < deadline && isAlive(Number(await textOrEmpty(record)))) await sleep(20);
  }

  /** The script may name its own files `$scratch.something`. */
  run(git: Git, script: string, args: string[], timeoutMs?: number): Promise<{ ok: boolean; log: string }> {
    return inTurn(this.scratch, async () => {
      await this.settled();
      const child = spawn('/bin/sh', ['-c', PREAMBLE + script, 'sh', this.scratch, ...args], {
        cwd: git.cwd,
        env: git.env,
        detached: true,
        stdio: ['pipe', 'ignore', 'ignore'],
      });
      const exit = once(child, 'exit');
      const timer = timeoutMs === undefined ? undefined : setTimeout(() => killGroup(child.pid), timeoutMs);
      try {
        writeFileSync(`${this.scratch}.pid`, String(child.pid));
        child.stdin.on('error', () => undefined).end('go\n');
        await exit;
      } finally {
        clearTimeout(timer);
        child.stdin.destroy();
        await rm(`${this.scratch}.pid`, { force: true });
      }
      return { ok: child.exitCode === 0, log: (await textOrEmpty(`${this.scratch}.log`)).trim() };
    });
  }
}
