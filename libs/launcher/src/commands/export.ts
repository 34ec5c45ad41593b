import { mkdir, readFile, stat, writeFile } from 'node:fs/promises';
import { basename, dirname, resolve } from 'node:path';
import { Readable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { unzipSync } from 'fflate';
import { SetupError } from '#settings';
import { chooseFeature, chooseProject } from '../choose-project.js';
import { asOwner } from './credentials.js';

export interface ExportOptions {
  format: string;
  project?: string;
  feature?: string;
  out?: string;
  force?: boolean;
}

export function exportFeature({ format, out = '.', force = false, ...wanted }: ExportOptions): Promise<void> {
  return asOwner(async (client) => {
    const project = await chooseProject(client, wanted.project);
    const query = new URLSearchParams({ format });
    // The log is the whole project's.
    if (format !== 'events') query.set('featureId', chooseFeature(project, wanted.feature).id);
    const response = await client.request('GET', `/projects/${project.id}/export?${query.toString()}`);
    const bytes = Buffer.from(await response.arrayBuffer());

    if (out === '-') await print(bytes, response);
    else {
      const file = await destination(out, response);
      await save(file, bytes, force);
      console.log(`Wrote ${file}`);
    }
    if (format === 'speckit') {
      const directory = dirname(Object.keys(unzipSync(bytes))[0] ?? '');
      console.error(`Unzip it in your repository's root, then set SPECIFY_FEATURE_DIRECTORY=${directory}`);
    }
  });
}

async function print(bytes: Buffer, { headers }: Response): Promise<void> {
  if (process.stdout.isTTY && headers.get('Content-Type') === 'application/zip')
    throw new SetupError(
      'This format is a zip, which a terminal cannot show. Redirect it, or give --out a path.',
    );
  await pipeline(Readable.from(bytes), process.stdout, { end: false }).catch((error: unknown) => {
    // A reader such as `head` may leave early.
    if ((error as NodeJS.ErrnoException).code !== 'EPIPE') throw error;
  });
}

/** In a folder, the file takes the name that a browser would give it. */
async function destination(out: string, { headers }: Response): Promise<string> {
  const isFolder = out.endsWith('/') || (await stat(out).catch(() => undefined))?.isDirectory();
  const name = /filename="(.+)"/.exec(headers.get('Content-Disposition') ?? '')?.[1] ?? '';
  return isFolder ? resolve(out, basename(name)) : resolve(out);
}

async function save(file: string, bytes: Buffer, force: boolean): Promise<void> {
  const existing = await readFile(file).catch(() => undefined);
  if (existing?.equals(bytes)) return;
  if (existing && !force)
    throw new SetupError(
      `${file} exists with other content. Choose another --out, or add --force to replace it.`,
    );
  try {
    await mkdir(dirname(file), { recursive: true });
    await writeFile(file, bytes, { flag: force ? 'w' : 'wx' });
  } catch (cause) {
    throw new SetupError(`${file} cannot be written (${(cause as Error).message}). Choose another --out.`, {
      cause,
    });
  }
}
