import { cachedPath, fetchDebianPackage, fetchIntoCache } from '#settings';
import { findNatsServer, inspect, MINIMUM_VERSION, type NatsBinary } from './find.js';
import { fetchOfficialRelease, PINNED_VERSION, RELEASES_URL } from './official-release.js';

// The first Debian release with a recent enough nats-server. Its build also runs on Debian 12.
const DEBIAN = { packageName: 'nats-server', file: 'usr/sbin/nats-server', suite: 'trixie' };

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
    [`Debian's ${DEBIAN.suite} package`, (workDir) => fetchDebianPackage(DEBIAN, workDir)],
  ];
  const tried = [`PATH and ${cachedPath('nats-server')}: none there is recent enough`];
  for (const [source, fetcher] of sources) {
    progress(`Fetching nats-server from ${source}…`);
    try {
      const binary = await fetchIntoCache('nats-server', async (workDir) => inspect(await fetcher(workDir)));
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
