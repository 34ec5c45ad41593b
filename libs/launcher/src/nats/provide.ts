import { mkdir, mkdtemp, rename, rm } from 'node:fs/promises';
import { dirname } from 'node:path';
import { fetchDebianPackage, SUITE } from './debian-package.js';
import { cachedPath, findNatsServer, inspect, MINIMUM_VERSION, type NatsBinary } from './find.js';
import { fetchOfficialRelease, PINNED_VERSION, RELEASES_URL } from './official-release.js';

type Fetcher = (workDir: string) => Promise<string>;

/** Finds nats-server, or else fetches it into the user's cache. */
export async function provideNatsServer(options: {
  configuredPath?: string;
  progress: (line: string) => void;
  releasesUrl?: string;
}): Promise<NatsBinary> {
  const { progress, releasesUrl = RELEASES_URL } = options;
  const found = await findNatsServer(options);
  if (found) return found;

  const sources: [string, Fetcher][] = [
    [`the official release ${PINNED_VERSION}`, (workDir) => fetchOfficialRelease(releasesUrl, workDir)],
    [`Debian's ${SUITE} package`, fetchDebianPackage],
  ];
  const tried = [`PATH and ${cachedPath()}: none there is recent enough`];
  for (const [source, fetcher] of sources) {
    progress(`Fetching nats-server from ${source}…`);
    try {
      const binary = await fetchIntoCache(fetcher);
      progress(`Saved nats-server ${binary.version} as ${binary.path}`);
      return binary;
    } catch (error) {
      const { message } = error as Error;
      progress(`That did not work: ${message}`);
      tried.push(`${source}: ${message}`);
    }
  }
  throw new Error(
    [
      `Mutirão needs nats-server ${MINIMUM_VERSION} or later, and could neither find nor fetch it. It tried:`,
      ...tried.map((attempt) => `  - ${attempt}`),
      'Install it on PATH, set MUTIRAO_NATS_SERVER to its path, or set NATS_URL to a server that is running.',
    ].join('\n'),
  );
}

/** Each fetch has its own folder and ends with a rename, so that several can run at once. */
async function fetchIntoCache(fetcher: Fetcher): Promise<NatsBinary> {
  const path = cachedPath();
  await mkdir(dirname(path), { recursive: true });
  const workDir = await mkdtemp(`${path}-fetch-`);
  try {
    const fetched = await inspect(await fetcher(workDir));
    await rename(fetched.path, path);
    return { path, version: fetched.version };
  } finally {
    await rm(workDir, { recursive: true, force: true });
  }
}
