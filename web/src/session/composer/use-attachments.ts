import { useState } from 'react';
import { useDraft } from '../use-draft';
import type { Attachment } from './attachments';
import { type DocumentProblem, readDocument } from './read-document';

const isSame = (one: Attachment, other: Attachment) => one.name === other.name && one.text === other.text;

/** The documents that will go with the next message. Like its text, they outlive a reload. */
export function useAttachments(sessionId: string) {
  const [attached, setAttached] = useDraft<Attachment[]>(`${sessionId}.documents`, []);
  const [refused, setRefused] = useState<{ name: string; problem: DocumentProblem }[]>([]);

  const add = (one: Attachment) =>
    setAttached((now) => (now.some((other) => isSame(one, other)) ? now : [...now, one]));

  async function addFiles(files: File[]) {
    setRefused([]);
    for (const file of files) {
      const read = { name: file.name, ...(await readDocument(file)) };
      if ('problem' in read) setRefused((others) => [...others, read]);
      else add(read);
    }
  }

  function remove(gone: Attachment[]) {
    setRefused([]);
    setAttached((now) => now.filter((one) => !gone.some((other) => isSame(one, other))));
  }

  return { attached, refused, add, addFiles, remove };
}
