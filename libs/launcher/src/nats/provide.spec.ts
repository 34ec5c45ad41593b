import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { mkdir, mkdtemp, readdir, readFile, rm, writeFile } from 'node:fs/promises';
import { createServer, type Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { create } from 'tar';
import { findNatsServer, provideNatsServer } from './index.js';
import { releaseName } from './official-release.js';

const originalEnv = process.env;
let root: string;

beforeEach(async () => {
  root = await mkdtemp(join(tmpdir(), 'nats find '));
  // With this PATH there is no apt-get either, so nothing leaves the machine.
  process.env = { PATH: `${root}/first:${root}/second`, XDG_CACHE_HOME: join(root, 'cache') };
});

afterEach(async () => {
  process.env = originalEnv;
  await rm(root, { recursive: true });
});

async function install(folder: string, version: string) {
  const path = join(root, folder, 'nats-server');
  await mkdir(join(root, folder), { recursive: true });
  await writeFile(path, `#!/bin/sh\necho "nats-server: v${version}"\n`, { mode: 0o755 });
  return { path, version };
}

describe('finding', () => {
  it('prefers the setting to PATH, and PATH to the cache', async () => {
    expect(await findNatsServer({})).toBeUndefined();
    const cached = await install('cache/mutirao', '2.10.27');
    expect(await findNatsServer({})).toEqual(cached);
    const onPath = await install('first', '2.10.23');
    expect(await findNatsServer({})).toEqual(onPath);
    const configured = await install('elsewhere', '2.12.0');
    expect(await findNatsServer({ configuredPath: configured.path })).toEqual(configured);
  });

  it.each(['2.9.25', '2.10.3', '2.10.22'])('passes over %s', async (version) => {
    await install('first', version);
    const recent = await install('second', '2.11.0');
    expect(await findNatsServer({})).toEqual(recent);
  });

  it('does not fall back from a setting that is wrong', async () => {
    await install('first', '2.11.0');
    const { path } = await install('elsewhere', '2.9.10');
    await expect(findNatsServer({ configuredPath: path })).rejects.toThrow(
      /MUTIRAO_NATS_SERVER.*2\.9\.10.*2\.10\.23/,
    );
    await expect(findNatsServer({ configuredPath: `${path}-x` })).rejects.toThrow(
      /MUTIRAO_NATS_SERVER.*not found/,
    );
  });
});

describe('fetching', () => {
  const archiveName = `${releaseName()}.tar.gz`;
  let files: Record<string, string | Buffer>;
  let host: Server;
  let releasesUrl: string;

  const provide = () => provideNatsServer({ releasesUrl, progress: () => {} });
  const cacheContents = () => readdir(join(root, 'cache/mutirao'));

  beforeEach(async () => {
    await install(releaseName(), '2.10.27');
    await create({ gzip: true, cwd: root, file: join(root, archiveName) }, [releaseName()]);
    const archive = await readFile(join(root, archiveName));
    const digest = createHash('sha256').update(archive).digest('hex');
    files = {
      [archiveName]: archive,
      SHA256SUMS: `${'0'.repeat(64)}  other.zip\n${digest}  ${archiveName}\n`,
    };
    host = createServer((request, response) => {
      const file = files[request.url!.replace('/v2.10.27/', '')];
      response.writeHead(file ? 200 : 404).end(file);
    });
    await once(host.listen(0, '127.0.0.1'), 'listening');
    releasesUrl = `http://127.0.0.1:${(host.address() as AddressInfo).port}`;
  });

  afterEach(() => {
    host.close().closeAllConnections();
  });

  it('saves the release in the cache, and then needs no host', async () => {
    const binary = await provide();
    expect(binary).toEqual({ path: join(root, 'cache/mutirao/nats-server'), version: '2.10.27' });
    files = {};
    expect(await provide()).toEqual(binary);
  });

  it('lets several callers fetch at once', async () => {
    await Promise.all([provide(), provide(), provide()]);
    expect(await cacheContents()).toEqual(['nats-server']);
    expect(await findNatsServer({})).toMatchObject({ version: '2.10.27' });
  });

  it('keeps nothing of an archive that does not match its digest', async () => {
    files[archiveName] = 'something else';
    await expect(provide()).rejects.toThrow(/does not match its digest/);
    expect(await cacheContents()).toEqual([]);
  });

  it('moves on from a host that never answers', async () => {
    host.removeAllListeners('request');
    await expect(provide()).rejects.toThrow(/official release.*timeout\n.*Debian/);
  });

  it('lists what it tried, and the remedy', async () => {
    files = {};
    await expect(provide()).rejects.toThrow(
      /PATH.*\n.*official release.*HTTP 404\n.*Debian.*apt-get was not found\n.*MUTIRAO_NATS_SERVER/,
    );
  });
});
