import { createHash } from 'node:crypto';
import { basename } from 'node:path';
import type { Destination } from '#domain';
import type { Codebase } from '#settings';
import { type LocalRepository, withoutCredentials } from '#site';

/** A remote's name or address, without a credential or the folders above one that lies on the server. */
export function shownRemote(remote: string): string {
  const isFolder = /^file:/i.test(remote) || /^[^:]*\//.test(remote);
  return isFolder ? `…/${basename(remote)}` : withoutCredentials(remote).replace(/^[^/@]*:[^/@]*@/, '');
}

/** What an approval binds to. A new password changes nothing; a remote's name that leads elsewhere does. */
export async function destinationOf({ id, remote }: Codebase, local: LocalRepository): Promise<Destination> {
  if (remote === undefined) return { codebase: id };
  const addresses = (await local.git.configuration())
    .filter(([key]) => key === `remote.${remote}.url` || key === `remote.${remote}.pushurl`)
    .map(([, address]) => address);
  const target = JSON.stringify([remote, ...addresses].map(withoutCredentials));
  const remoteDigest = createHash('sha256').update(target).digest('hex').slice(0, 16);
  return { codebase: id, remote: shownRemote(remote), remoteDigest };
}
