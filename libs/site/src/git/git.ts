import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { text } from 'node:stream/consumers';
import { SiteFailure } from '../site-failure.js';

export type Setting = readonly [key: string, value: string];

export interface GitOptions {
  input?: string | Uint8Array;
  /** Git is stopped once it has printed more than this. */
  maxBytes?: number;
  timeoutMs?: number;
}

export interface GitResult {
  code: number | null;
  stdout: Buffer;
  stderr: string;
}

/** Whatever the configuration says, git starts no program and does no housekeeping. */
const INERT: Setting[] = [
  ['core.hooksPath', '/dev/null'],
  ['core.fsmonitor', 'false'],
  ['core.quotePath', 'false'],
  ['core.fsync', 'committed'],
  ['submodule.recurse', 'false'],
  ['maintenance.auto', 'false'],
  ['gc.auto', '0'],
];

/** The other GIT_ variables would point git at another repository, index or identity. */
const PERSONAL_VARIABLE = /^GIT_(SSH|SSL_|PROXY_|EXEC_PATH|ALLOW_PROTOCOL|CONFIG_(GLOBAL|SYSTEM|NOSYSTEM))/;

export const WITHOUT_PERSONAL_SETTINGS = { GIT_CONFIG_GLOBAL: '/dev/null', GIT_CONFIG_NOSYSTEM: '1' };

export function settingsAsVariables(settings: Setting[]): Record<string, string> {
  const variables: Record<string, string> = { GIT_CONFIG_COUNT: String(settings.length) };
  settings.forEach(([key, value], index) => {
    variables[`GIT_CONFIG_KEY_${index}`] = key;
    variables[`GIT_CONFIG_VALUE_${index}`] = value;
  });
  return variables;
}

export function killGroup(pid: number | undefined): void {
  try {
    if (pid) process.kill(-pid, 'SIGTERM');
  } catch {
    // It has just ended by itself.
  }
}

export const nulTerminated = (items: string[]): string => items.map((item) => `${item}\0`).join('');
const splitAtNul = (output: Buffer): string[] => output.toString().split('\0').slice(0, -1);

/** The git program, in one folder and with one environment. */
export class Git {
  constructor(
    readonly cwd: string,
    private readonly variables: Record<string, string> = {},
    private readonly settings: Setting[] = [],
  ) {}

  with(variables: Record<string, string>, settings: Setting[] = []): Git {
    return new Git(this.cwd, { ...this.variables, ...variables }, [...this.settings, ...settings]);
  }

  inWorkTree(folder: string): Git {
    return new Git(folder, { ...this.variables, GIT_WORK_TREE: folder }, this.settings);
  }

  get env(): NodeJS.ProcessEnv {
    const inherited = Object.entries(process.env).filter(
      ([name]) => !name.startsWith('GIT_') || PERSONAL_VARIABLE.test(name),
    );
    return {
      ...Object.fromEntries(inherited),
      LC_ALL: 'C',
      GIT_FLUSH: '0',
      GIT_OPTIONAL_LOCKS: '0',
      GIT_NO_REPLACE_OBJECTS: '1',
      GIT_TERMINAL_PROMPT: '0',
      ...this.variables,
      ...settingsAsVariables([...this.settings, ...INERT]),
    };
  }

  attempt(args: string[], { input, maxBytes = Infinity, timeoutMs }: GitOptions = {}): Promise<GitResult> {
    return new Promise((resolve, reject) => {
      // In a session of its own, ssh has no terminal to prompt on, and can be stopped along with git.
      const child = spawn('git', args, { cwd: this.cwd, env: this.env, detached: timeoutMs !== undefined });
      const chunks: Buffer[] = [];
      let size = 0;
      let stderr = '';
      const giveUp = () => {
        stderr += '\nNo answer in time.';
        killGroup(child.pid);
        child.stdout.destroy();
        child.stderr.destroy();
      };
      const timer = timeoutMs === undefined ? undefined : setTimeout(giveUp, timeoutMs);
      child.stdout.on('data', (chunk: Buffer) => {
        chunks.push(chunk);
        size += chunk.length;
        if (size > maxBytes) child.kill();
      });
      child.stderr.setEncoding('utf8').on('data', (chunk: string) => (stderr += chunk));
      child.on('error', (error: NodeJS.ErrnoException) => {
        clearTimeout(timer);
        const missing = `Git could not be started in ${this.cwd}. Install git 2.39 or later.`;
        reject(error.code === 'ENOENT' ? new SiteFailure('git_missing', missing) : error);
      });
      child.on('close', (code) => {
        clearTimeout(timer);
        resolve({ code: size > maxBytes ? 0 : code, stdout: Buffer.concat(chunks), stderr: stderr.trim() });
      });
      // When git exits without reading its input, the exit code says why.
      child.stdin.on('error', () => undefined).end(input);
    });
  }

  async bytes(args: string[], options?: GitOptions): Promise<Buffer> {
    return outputOf(args, await this.attempt(args, options), [0]);
  }

  async line(args: string[], options?: GitOptions): Promise<string> {
    return (await this.bytes(args, options)).toString().replace(/\n$/, '');
  }

  /** For the commands whose exit code 1 is an answer: no match, or a conflict. */
  async records(args: string[], options?: GitOptions): Promise<string[]> {
    return splitAtNul(outputOf(args, await this.attempt(args, options), [0, 1]));
  }

  /** The same as they come, in batches that double from `size`. Git is stopped when the caller stops asking. */
  async *batches(args: string[], size: number): AsyncGenerator<string[]> {
    const child = spawn('git', args, { cwd: this.cwd, env: this.env, stdio: ['ignore', 'pipe', 'pipe'] });
    await once(child, 'spawn');
    const ended = Promise.all([text(child.stderr), once(child, 'close')]);
    try {
      // The last one is not complete yet.
      const records = [''];
      for await (const chunk of child.stdout.setEncoding('utf8') as AsyncIterable<string>) {
        records.push(...`${records.pop() ?? ''}${chunk}`.split('\0'));
        for (; records.length > size; size *= 2) yield records.splice(0, size);
      }
      const [stderr] = await ended;
      outputOf(args, { code: child.exitCode, stdout: Buffer.alloc(0), stderr }, [0, 1]);
      yield records.slice(0, -1);
    } finally {
      child.kill();
    }
  }

  async optionalLine(args: string[]): Promise<string | undefined> {
    const { code, stdout } = await this.attempt(args);
    return code === 0 ? stdout.toString().replace(/\n$/, '') : undefined;
  }

  /** The filter that .gitattributes names, for each of these paths that has one. */
  async filtersOf(paths: string[]): Promise<Map<string, string>> {
    const filters = new Map<string, string>();
    if (paths.length === 0) return filters;
    const input = nulTerminated(paths);
    const records = await this.records(['check-attr', '-z', '--stdin', 'filter'], { input });
    paths.forEach((path, index) => {
      const filter = records[index * 3 + 2] ?? 'unspecified';
      if (filter !== 'unspecified' && filter !== 'unset') filters.set(path, filter);
    });
    return filters;
  }

  /** Every setting that applies here, in the order git reads them, without those given by this class. */
  async configuration(): Promise<Setting[]> {
    const records = await this.records(['config', '--list', '--show-scope', '-z']);
    return records.flatMap((record, index) => {
      if (index % 2 === 0 || records[index - 1] === 'command') return [];
      const [key = '', ...value] = record.split('\n');
      return [[key, value.length > 0 ? value.join('\n') : 'true'] as const];
    });
  }
}

function outputOf(args: string[], { code, stdout, stderr }: GitResult, expected: number[]): Buffer {
  if (code !== null && expected.includes(code)) return stdout;
  throw new Error(`git ${args[0] ?? ''} failed: ${stderr}`);
}
