import { mkdir, mkdtemp, rename, rm } from 'node:fs/promises';
import { homedir } from 'node:os';
import { dirname, isAbsolute, join } from 'node:path';
import which from 'which';

export function cachedPath(program: string): string {
  const { XDG_CACHE_HOME: chosen = '' } = process.env;
  const usual = process.platform === 'darwin' ? 'Library/Caches' : '.cache';
  return join(isAbsolute(chosen) ? chosen : join(homedir(), usual), 'mutirao', program);
}

/** The first copy, on PATH and then in the user's cache, for which `inspect` does not throw. */
export async function findProgram<Found>(
  program: string,
  inspect: (path: string) => Promise<Found>,
): Promise<Found | undefined> {
  const onPath = (await which(program, { all: true, nothrow: true })) ?? [];
  for (const path of [...onPath, cachedPath(program)]) {
    const found = await inspect(path).catch(() => undefined);
    if (found) return found;
  }
  return undefined;
}

/** Each fetch has its own folder and ends with a rename, so that several can run at once. */
export async function fetchIntoCache<Found extends { path: string }>(
  program: string,
  fetch: (workDir: string) => Promise<Found>,
): Promise<Found> {
  const path = cachedPath(program);
  await mkdir(dirname(path), { recursive: true });
  const workDir = await mkdtemp(`${path}-fetch-`);
  try {
    const fetched = await fetch(workDir);
    await rename(fetched.path, path);
    return { ...fetched, path };
  } finally {
    await rm(workDir, { recursive: true, force: true });
  }
}
