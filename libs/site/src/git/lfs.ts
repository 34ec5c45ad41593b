import { createHash } from 'node:crypto';
import { createReadStream } from 'node:fs';
import { pipeline } from 'node:stream/promises';
import { statOf } from './files.js';

export const MAX_POINTER_BYTES = 1024;
const POINTER = /^version https:\/\/git-lfs\S+\n(?:.*\n)*?oid sha256:([0-9a-f]{64})\n/;

/** The digest of the file that a Git LFS pointer stands for, if this is one. */
export function pointedDigest(content: Buffer): string | undefined {
  return content.length > MAX_POINTER_BYTES ? undefined : POINTER.exec(content.toString())?.[1];
}

export async function hasDigest(file: string, digest: string): Promise<boolean> {
  if (!(await statOf(file))?.isFile()) return false;
  const hash = createHash('sha256');
  await pipeline(createReadStream(file), hash);
  return hash.digest('hex') === digest;
}
