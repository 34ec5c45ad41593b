import { createHash } from 'node:crypto';
import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { extract } from 'tar';

export const RELEASES_URL = 'https://github.com/nats-io/nats-server/releases/download';
export const PINNED_VERSION = '2.10.27';

// The digests are a small file, fetched first, so that an unreachable host costs little.
const DIGESTS_TIMEOUT_MS = 6_000;
const ARCHIVE_TIMEOUT_MS = 300_000;

const ARCHITECTURES: Partial<Record<string, string>> = { x64: 'amd64', arm64: 'arm64' };

/** Unpacks the release for this machine in `workDir`, and returns the path of the program. */
export async function fetchOfficialRelease(releasesUrl: string, workDir: string): Promise<string> {
  const name = releaseName();
  const archiveName = `${name}.tar.gz`;
  const folderUrl = `${releasesUrl}/v${PINNED_VERSION}`;

  const digests = await download(`${folderUrl}/SHA256SUMS`, DIGESTS_TIMEOUT_MS);
  const expected = digests
    .toString()
    .split('\n')
    .map((line) => line.trim().split(/\s+\*?/))
    .find(([, file]) => file === archiveName)?.[0];
  if (!expected) throw new Error(`SHA256SUMS does not list ${archiveName}`);

  const archive = await download(`${folderUrl}/${archiveName}`, ARCHIVE_TIMEOUT_MS);
  if (createHash('sha256').update(archive).digest('hex') !== expected) {
    throw new Error(`${archiveName} does not match its digest in SHA256SUMS`);
  }

  const file = join(workDir, archiveName);
  await writeFile(file, archive);
  await extract({ file, cwd: workDir, preserveOwner: false, strict: true }, [`${name}/nats-server`]);
  return join(workDir, name, 'nats-server');
}

export function releaseName(): string {
  const { platform, arch } = process;
  const architecture = ARCHITECTURES[arch];
  if (!architecture || (platform !== 'linux' && platform !== 'darwin')) {
    throw new Error(`none is known for ${platform} on ${arch}`);
  }
  return `nats-server-v${PINNED_VERSION}-${platform}-${architecture}`;
}

async function download(url: string, timeoutMs: number): Promise<Buffer> {
  try {
    const response = await fetch(url, { signal: AbortSignal.timeout(timeoutMs) });
    const body = await response.arrayBuffer();
    if (!response.ok) throw new Error(`HTTP ${response.status}`);
    return Buffer.from(body);
  } catch (error) {
    // fetch says only "fetch failed", and keeps the reason in its cause.
    const { message, cause } = error as { message: string; cause?: NodeJS.ErrnoException };
    throw new Error(`${url}: ${cause?.code ?? cause?.message ?? message}`, { cause: error });
  }
}
