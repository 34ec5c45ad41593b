import { z } from 'zod';

export const header = { format: 'mutirao-backup', v: 1 };

/** A commit is kept as the very text that the log has, so that nothing is reordered or rounded on the way. */
const commit = z.object({ subject: z.string().startsWith('log.'), commit: z.string() });
const object = z.object({
  object: z.string(),
  metadata: z.record(z.string(), z.string()).optional(),
  base64: z.string(),
});

export const backupRecord = z.union([commit, object]);
export type BackupRecord = z.infer<typeof backupRecord>;

/** The last line of a backup, from the digest of all the lines before it. */
export const lastLine = (sha256: string): string => `${JSON.stringify({ sha256 })}\n`;

export class Tally {
  commits = 0;
  objects = 0;

  add(record: BackupRecord): void {
    this['commit' in record ? 'commits' : 'objects']++;
  }

  toString(): string {
    const counted = (count: number, noun: string) =>
      `${count.toLocaleString('en')} ${noun}${count === 1 ? '' : 's'}`;
    return `${counted(this.commits, 'commit')} and ${counted(this.objects, 'object')}`;
  }
}
