import { resolve } from 'node:path';
import which from 'which';
import { findProgram, runCommand } from '#settings';

// Earlier versions can lose a stream when they are killed.
export const MINIMUM_VERSION = '2.10.23';

export interface NatsBinary {
  path: string;
  version: string;
}

/** Looks at the configured path if there is one, else on PATH and then in the user's cache. */
export async function findNatsServer(options: { configuredPath?: string }): Promise<NatsBinary | undefined> {
  if (options.configuredPath) return inspectConfigured(options.configuredPath);
  return findProgram('nats-server', inspect);
}

/** Throws unless the file runs here and is a recent enough nats-server. */
export async function inspect(path: string): Promise<NatsBinary> {
  const printed = await runCommand(path, ['--version'], { timeout: 20_000 });
  const version = /nats-server:? (?:version )?v?(\d+\.\d+\.\d+)/.exec(printed)?.[1];
  if (!version) throw new Error(`${path} is not a nats-server`);
  if (version.localeCompare(MINIMUM_VERSION, 'en', { numeric: true }) < 0) {
    throw new Error(`${path} is version ${version}, which is too old`);
  }
  return { path: resolve(path), version };
}

async function inspectConfigured(configured: string): Promise<NatsBinary> {
  try {
    return await inspect((await which(configured, { nothrow: true })) ?? configured);
  } catch (cause) {
    throw new Error(
      `MUTIRAO_NATS_SERVER cannot be used: ${(cause as Error).message}. ` +
        `Point it at nats-server ${MINIMUM_VERSION} or later, or unset it to have one fetched.`,
      { cause },
    );
  }
}
