import { createHash } from 'node:crypto';
import { createReadStream } from 'node:fs';
import { pipeline } from 'node:stream';
import { createGunzip } from 'node:zlib';
import { z } from 'zod';
import { SetupError } from '#settings';
import { backupRecord, type BackupRecord, header, lastLine, Tally } from './records.js';

const anyHeader = z.object({ format: z.literal(header.format), v: z.int() });
const newline = 0x0a;

/** Reads the whole file, and throws unless every byte of it is as it was written. */
export async function checkBackup(path: string): Promise<Tally> {
  const tally = new Tally();
  for await (const record of readBackup(path)) tally.add(record);
  return tally;
}

/** Damage may show only at the end, so check a file before acting on its records. */
export async function* readBackup(path: string): AsyncGenerator<BackupRecord> {
  const hash = createHash('sha256');
  let version: number | undefined;
  // One line is held back, since the last one is not a record.
  let held: string | undefined;
  try {
    for await (const line of linesOf(path)) {
      if (version === undefined) {
        version = anyHeader.parse(JSON.parse(line)).v;
        if (version > header.v) throw new SetupError(`${path} needs a newer Mutirão than this one.`);
        hash.update(line);
        continue;
      }
      if (held !== undefined) {
        hash.update(held);
        yield backupRecord.parse(JSON.parse(held));
      }
      held = line;
    }
    if (held !== lastLine(hash.digest('hex'))) throw new Error('its digest is missing or does not match');
  } catch (cause) {
    if (cause instanceof SetupError) throw cause;
    throw new SetupError(`${path} ${faultOf(cause as NodeJS.ErrnoException, version !== undefined)}`, {
      cause,
    });
  }
}

function faultOf({ syscall, message, code }: NodeJS.ErrnoException, hasHeader: boolean): string {
  if (syscall) return `cannot be read (${message}).`;
  if (code === 'Z_BUF_ERROR') return 'is cut short. Copy it again, or use another backup.';
  if (hasHeader) return 'is damaged. Copy it again, or use another backup.';
  return 'is not a backup, or is damaged. Give the file as "mutirao backup" wrote it, still compressed.';
}

/** With their line ends. Not `readline`, which reads far ahead, and also breaks at U+2028 inside a string. */
async function* linesOf(path: string): AsyncGenerator<string> {
  // A failure destroys the last stream, and so reaches the loop.
  const chunks = pipeline(createReadStream(path), createGunzip(), () => undefined);
  let pieces: Buffer[] = [];
  for await (let chunk of chunks as AsyncIterable<Buffer>) {
    for (let end; (end = chunk.indexOf(newline) + 1) > 0; chunk = chunk.subarray(end)) {
      yield Buffer.concat([...pieces, chunk.subarray(0, end)]).toString();
      pieces = [];
    }
    if (chunk.length > 0) pieces.push(chunk);
  }
  if (pieces.length > 0) yield Buffer.concat(pieces).toString();
}
