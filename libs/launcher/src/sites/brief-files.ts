import { readFile } from 'node:fs/promises';
import { limits } from '#domain';
import { SetupError } from '#settings';

const read = (file: string) =>
  readFile(file).catch((cause: unknown) => {
    throw new SetupError(`${file} cannot be read (${(cause as Error).message}).`, { cause });
  });

export async function readDraft(file: string): Promise<string> {
  const bytes = await read(file);
  try {
    return new TextDecoder('utf-8', { fatal: true }).decode(bytes);
  } catch (cause) {
    throw new SetupError(`The draft ${file} is not UTF-8 text. Save it as plain text in UTF-8.`, { cause });
  }
}

export async function readImage(file: string): Promise<{ file: string; bytes: Buffer }> {
  const bytes = await read(file);
  // The gateway would hang up in mid-upload, which looks like an outage.
  if (bytes.length > limits.imageBytes)
    throw new SetupError(`${file} is over ${limits.imageBytes / 2 ** 20} MB. Send a smaller copy.`);
  return { file, bytes };
}
