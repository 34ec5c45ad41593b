import { mkdir } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { SiteFailure } from '../../site-failure.js';
import { remove } from '../../git/files.js';
import { findSandbox, noSandbox } from './provide.js';
import { outcomeOf, startConfined, startUnconfined, type Outcome } from './run-process.js';
import { SANDBOX_HOME, viewArguments } from './view.js';

export interface Job {
  command: string[];
  /** The folder that the command works in, and may write to. */
  root: string;
  /** Where the sandbox shows `root`, if not at its own path. */
  rootAt?: string;
  /** Relative to `root`. */
  cwd?: string;
  /** Folders searched for programs before the system's. */
  path?: string[];
  env?: Record<string, string>;
  network?: boolean;
  readable?: string[];
  writable?: string[];
  /** Blanked in the log. */
  secrets?: string[];
  timeoutSeconds: number;
  signal?: AbortSignal;
}

const SYSTEM_PATH = '/usr/local/bin:/usr/bin:/bin';

export const inShell = (line: string): string[] => ['/bin/sh', '-c', line];

/** Runs one site's commands, one at a time. With `isolate` off, they still get none of our environment. */
export class Sandbox {
  private bwrap: string | undefined;

  constructor(private readonly options: { isolate: boolean; hidden: string[]; scratch: string }) {}

  async run(job: Job): Promise<Outcome> {
    job.signal?.throwIfAborted();
    const { child, root } = await (this.options.isolate ? this.confined(job) : this.unconfined(job));
    const { secrets = [], signal } = job;
    const outcome = await outcomeOf(child, { timeoutMs: job.timeoutSeconds * 1000, secrets, signal });
    // The reader knows files by their paths in the repository.
    const log = outcome.log.replaceAll(`file://${root}/`, '').replaceAll(`${root}/`, '');
    const ending = outcome.timedOut ? `\nStopped after ${job.timeoutSeconds} s.` : '';
    return { ...outcome, log: (log + ending).trim() };
  }

  /** `what` opens the failure's sentence, as in "The build". */
  async runOrFail(job: Job, failure: { reason: string; what: string; remedy: string }): Promise<string> {
    const { ok, timedOut, log } = await this.run(job);
    if (ok) return log;
    const sentence = timedOut
      ? `did not finish in ${job.timeoutSeconds} s. If it needs longer, raise "buildTimeoutSeconds" in the site's entry.`
      : `failed. ${failure.remedy}`;
    throw new SiteFailure(failure.reason, `${failure.what} ${sentence}`, log);
  }

  private async confined(job: Job) {
    this.bwrap ??= await findSandbox();
    if (!this.bwrap) throw noSandbox('no bubblewrap that works was found');
    const root = job.rootAt ?? job.root;
    const view = viewArguments({
      network: job.network ?? false,
      writable: [{ from: job.root, at: root }, ...(job.writable ?? []).map((at) => ({ from: at, at }))],
      readable: job.readable ?? [],
      hidden: this.options.hidden,
    });
    return { root, child: startConfined(this.bwrap, view, launchOf(job, root, SANDBOX_HOME, SYSTEM_PATH)) };
  }

  private async unconfined(job: Job) {
    const { scratch: home } = this.options;
    await remove(home);
    await mkdir(home, { recursive: true });
    const launch = launchOf(job, job.root, home, process.env.PATH ?? SYSTEM_PATH);
    return { root: job.root, child: startUnconfined(launch) };
  }
}

function launchOf(job: Job, root: string, home: string, systemPath: string) {
  const cwd = join(root, job.cwd ?? '');
  const path = [...(job.path ?? []), dirname(process.execPath), systemPath, join(cwd, 'node_modules/.bin')];
  const env = { PATH: path.join(':'), HOME: home, LANG: 'C.UTF-8', NO_COLOR: '1', ...job.env };
  return { command: job.command, cwd, env };
}
