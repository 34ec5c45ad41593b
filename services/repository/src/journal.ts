import { createHash } from 'node:crypto';
import { appendFile, readFile } from 'node:fs/promises';

export interface Delivery {
  /** Content by path. */
  files: Record<string, string>;
  /** The digest of each file as Mutirão last wrote it. */
  written: Record<string, string>;
  subject: string;
}

export const committerEmail = 'mutirao@localhost';
export const digestOf = (content: string | Buffer) => createHash('sha256').update(content).digest('hex');
/** In place of a digest: a link or a folder is never something that Mutirão wrote. */
export const notAFile = 'not a file';
export const onOneLine = (subject: string) => subject.replace(/[\s\0]+/g, ' ');

/** Every file that Mutirão has put in one place, so that one from a delivery that failed is not taken for an edit. */
export class Journal {
  constructor(private readonly file: string) {}

  /** `found` gives the digest of what lies at a path now, and nothing for a file that is not there. */
  async sort({ files, written }: Delivery, found: (path: string) => Promise<string | undefined>) {
    const entries = new Set((await readFile(this.file, 'utf8').catch(() => '')).split('\n'));
    const sorted = {
      ours: {} as Record<string, string>,
      toWrite: new Map<string, string>(),
      kept: [] as string[],
    };
    for (const [path, content] of Object.entries(files)) {
      const [digest, there] = [digestOf(content), await found(path)];
      if (there === digest || there === written[path] || entries.has(`${there ?? 'none'} ${path}`)) {
        sorted.ours[path] = digest;
        if (there !== digest) sorted.toWrite.set(path, content);
      } else sorted.kept.push(path);
    }
    return sorted;
  }

  /** Before they are written. */
  record(files: Map<string, string>): Promise<void> {
    const lines = [...files].map(([path, content]) => `\n${digestOf(content)} ${path}`);
    return appendFile(this.file, lines.join(''), { flush: true });
  }
}
