export const messageLimit = 100_000;
export const documentLimit = 10;
const mostBytesPerCharacter = 4;

export type DocumentProblem = 'notText' | 'tooLong' | 'empty' | 'unreadable';

/** In code points, as the server counts. */
export const lengthOf = (text: string): number => Array.from(text).length;

export async function readDocument(file: Blob): Promise<{ text: string } | { problem: DocumentProblem }> {
  // A file that is surely too long is read only far enough to tell whether it is text at all.
  const head = file.slice(0, messageLimit * mostBytesPerCharacter);
  const isCut = head.size < file.size;
  const bytes = await head.arrayBuffer().catch(() => undefined);
  if (!bytes) return { problem: 'unreadable' };

  let text: string;
  try {
    text = new TextDecoder('utf-8', { fatal: true }).decode(bytes, { stream: isCut });
  } catch {
    return { problem: 'notText' };
  }
  // UTF-16 with no byte order mark, and many binary formats, decode without an error.
  if (text.includes('\0')) return { problem: 'notText' };
  text = text.replace(/\r\n?/g, '\n');
  if (isCut || lengthOf(text) > messageLimit) return { problem: 'tooLong' };
  return text.trim() === '' ? { problem: 'empty' } : { text };
}
