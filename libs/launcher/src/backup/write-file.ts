import { createHash, randomUUID } from 'node:crypto';
import { createWriteStream } from 'node:fs';
import { open, rename, rm, writeFile } from 'node:fs/promises';
import { dirname } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { createGzip } from 'node:zlib';
import { type BackupRecord, header, lastLine, Tally } from './records.js';

/** Writes gzipped JSON Lines. The file gets its name only once it is whole and on disk, and never replaces another. */
export async function writeBackup(
  path: string,
  records: AsyncIterable<BackupRecord> | Iterable<BackupRecord>,
  signal?: AbortSignal,
): Promise<Tally> {
  const tally = new Tally();
  const hash = createHash('sha256');
  const lineOf = (value: object) => {
    const line = `${JSON.stringify(value)}\n`;
    hash.update(line);
    return line;
  };
  async function* lines() {
    yield lineOf(header);
    for await (const record of records) {
      tally.add(record);
      yield lineOf(record);
    }
    yield lastLine(hash.digest('hex'));
  }

  const draft = `${path}.${randomUUID().slice(0, 8)}.partial`;
  try {
    const file = createWriteStream(draft, { flags: 'wx', mode: 0o600, flush: true });
    await pipeline(inChunks(lines()), createGzip(), file, { signal });
    // A rename alone would replace a file that appeared meanwhile, and not every disk has hard links.
    await writeFile(path, '', { flag: 'wx', mode: 0o600 });
    await rename(draft, path);
    const folder = await open(dirname(path));
    await folder.sync().finally(() => folder.close());
    return tally;
  } finally {
    await rm(draft, { force: true });
  }
}

/** Each write to gzip is a trip to another thread, which costs more than compressing one line. */
async function* inChunks(lines: AsyncIterable<string>): AsyncGenerator<string> {
  let chunk = '';
  for await (const line of lines) {
    chunk += line;
    if (chunk.length < 256 * 1024) continue;
    yield chunk;
    chunk = '';
  }
  yield chunk;
}
