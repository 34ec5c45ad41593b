import { execFileSync, spawn, type ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import { mkdir, mkdtemp, readdir, readFile, rm, stat, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { jetstream, jetstreamManager } from '@nats-io/jetstream';
import { connect, type NatsConnection } from '@nats-io/transport-node';
import { transformFile } from '@swc/core';
import { packagePath } from '#settings';
import { provideNatsServer, readNatsAddress, startNatsServer, type NatsAddress } from './index.js';

let binary: string;
let root: string;
let dataDir: string;
const cleanups: (() => unknown)[] = [];

beforeAll(async () => {
  const configuredPath = process.env.MUTIRAO_NATS_SERVER;
  binary = (await provideNatsServer({ configuredPath, progress: () => {} })).path;
});

beforeEach(async () => {
  root = await mkdtemp(join(tmpdir(), 'nats-'));
  dataDir = join(root, `João's "mutirão" $HOME \\ #1`);
});

afterEach(async () => {
  for (const cleanup of cleanups.splice(0).reverse()) await cleanup();
  await rm(root, { recursive: true, maxRetries: 5 });
});

async function start() {
  const server = await startNatsServer({ binary, dataDir });
  cleanups.push(() => server.stop());
  return server;
}

async function using<T>({ url, token }: NatsAddress, use: (connection: NatsConnection) => Promise<T>) {
  const connection = await connect({ servers: url, token, reconnect: false });
  return use(connection).finally(() => connection.close());
}

const append = (address: NatsAddress) =>
  using(address, async (connection) => {
    await (await jetstreamManager(connection)).streams.add({ name: 'notes', subjects: ['notes'] });
    return (await jetstream(connection).publish('notes', 'one more')).seq;
  });

const serverPid = async () => Number(await readFile(join(dataDir, 'run/nats.pid'), 'utf8'));

function isRunning(pid: number): boolean {
  const table = execFileSync('ps', ['-A', '-o', 'pid=,stat='], { encoding: 'utf8' });
  return new RegExp(`^\\s*${pid}\\s+[^Z\\s]`, 'm').test(table);
}

/** A real parent to signal, leading its own process group as a terminal's foreground job does. */
async function startInAnotherProcess(): Promise<{ parent: ChildProcess; address: NatsAddress }> {
  const sources = ['start', 'readiness', 'run-files', 'tethered-process'].map(
    (name) => `launcher/src/nats/${name}`,
  );
  for (const source of [...sources, 'settings/src/directory-lock']) {
    const { code } = await transformFile(packagePath('libs', `${source}.ts`), { jsc: { target: 'es2022' } });
    await mkdir(dirname(join(root, source)), { recursive: true });
    await writeFile(join(root, `${source}.js`), code);
  }
  const manifest = { type: 'module', imports: { '#settings': './settings/src/directory-lock.js' } };
  await writeFile(join(root, 'package.json'), JSON.stringify(manifest));
  const program = `
    import { startNatsServer } from './launcher/src/nats/start.js';
    process.on('SIGINT', () => console.log('interrupted'));
    await startNatsServer(${JSON.stringify({ binary, dataDir })});
    console.log('ready');`;
  const parent = spawn(process.execPath, ['--input-type=module', '-e', program], {
    cwd: root,
    detached: true,
    env: { ...process.env, ANTHROPIC_API_KEY: 'for-the-parent-only' },
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  cleanups.push(() => parent.kill('SIGKILL'));
  await once(parent.stdout, 'data');
  return { parent, address: (await readNatsAddress(dataDir))! };
}

it('keeps the log in the data directory from one start to the next', async () => {
  const first = await start();
  expect(await append(first)).toBe(1);
  await first.stop();
  expect(await readdir(join(dataDir, 'log'))).toEqual(['jetstream']);
  expect(await append(await start())).toBe(2);
});

it('listens on loopback, takes 8 MB and asks for the token', async () => {
  const server = await start();
  const info = await using(server, async (connection) => connection.info);
  expect(info).toMatchObject({ host: '127.0.0.1', max_payload: 8 * 1024 * 1024, jetstream: true });
  await expect(append({ url: server.url, token: 'wrong' })).rejects.toThrow(/authorization/i);
});

it('publishes its address, to the user alone, for as long as it runs', async () => {
  expect(await readNatsAddress(dataDir)).toBeUndefined();
  const { url, token, stop } = await start();
  expect(await readNatsAddress(dataDir)).toEqual({ url, token });
  for (const name of ['.', ...(await readdir(join(dataDir, 'run')))]) {
    expect((await stat(join(dataDir, 'run', name))).mode & 0o077).toBe(0);
  }
  await stop();
  expect(await readNatsAddress(dataDir)).toBeUndefined();
});

it("shows neither its token nor the parent's secrets in the process table", async () => {
  const { address } = await startInAnotherProcess();
  const withEnvironment = execFileSync('ps', ['eww', String(await serverPid())], { encoding: 'utf8' });
  expect(withEnvironment).toContain('PATH=');
  expect(withEnvironment).not.toContain('for-the-parent-only');
  expect(withEnvironment).not.toContain(address.token);
});

it('tells when the server dies, and can start again', async () => {
  const server = await start();
  await append(server);
  process.kill(await serverPid(), 'SIGKILL');
  await server.exited;
  expect(await append(await start())).toBe(2);
});

it('refuses a second server on the same store, and leaves the first alone', async () => {
  const first = await start();
  await expect(start()).rejects.toThrow(`Another nats-server (pid ${await serverPid()})`);
  expect(await append((await readNatsAddress(dataDir))!)).toBe(1);
  await first.stop();
});

it("reports a failed start in the server's own words, and frees the store", async () => {
  await mkdir(join(dataDir, 'log'), { recursive: true });
  await writeFile(join(dataDir, 'log/jetstream'), 'a file where a folder belongs');
  await expect(start()).rejects.toThrow(/ended before it was ready[^]*Can't start JetStream/);
  await rm(join(dataDir, 'log/jetstream'));
  await start();
});

it('names a program that is missing', async () => {
  await expect(startNatsServer({ binary: join(root, 'absent'), dataDir })).rejects.toThrow(
    /absent.*(not found|No such)/,
  );
});

it("is not reached by the terminal's Ctrl-C", async () => {
  const { parent, address } = await startInAnotherProcess();
  process.kill(-parent.pid!, 'SIGINT');
  await once(parent.stdout!, 'data');
  expect(await append(address)).toBe(1);
});

it('does not outlive a parent that was killed', async () => {
  const { parent } = await startInAnotherProcess();
  const pid = await serverPid();
  expect(isRunning(pid)).toBe(true);
  parent.kill('SIGKILL');
  while (isRunning(pid)) await sleep(20);
});

it.each(['the parent', 'everything'])(
  'starts right after a kill of %s, with the log intact',
  async (victim) => {
    const { parent, address } = await startInAnotherProcess();
    await append(address);
    const pid = await serverPid();
    parent.kill('SIGSTOP');
    if (victim === 'everything') process.kill(-pid, 'SIGKILL');
    parent.kill('SIGKILL');
    const next = await start();
    expect(isRunning(pid)).toBe(false);
    expect(await append(next)).toBe(2);
  },
);

it('leaves alone a process that has the pid of an earlier server', async () => {
  const bystander = spawn('cat');
  cleanups.push(() => bystander.kill());
  await mkdir(join(dataDir, 'run'), { recursive: true });
  await writeFile(join(dataDir, 'run/nats.pid'), String(bystander.pid));
  await (await start()).stop();
  expect(isRunning(bystander.pid!)).toBe(true);
});
