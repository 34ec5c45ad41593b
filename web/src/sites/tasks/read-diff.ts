export interface Line {
  words: string;
  role?: 'file' | 'hunk' | 'added' | 'removed';
}

/** Git's unified diff, with each file's header cut down to its name and what happened to it. */
export function readDiff(lines: string[]): Line[] {
  let isInHeader = false;
  return lines.flatMap((words): Line | [] => {
    if (words.startsWith('diff --git ')) {
      isInHeader = true;
      return { words: / "?b\/(.*?)"?$/.exec(words)?.[1] ?? words, role: 'file' };
    }
    if (words.startsWith('@@')) {
      isInHeader = false;
      return { words, role: 'hunk' };
    }
    if (isInHeader) return /^(Binary|rename from|deleted)/.test(words) ? { words, role: 'hunk' } : [];
    return { words, role: words.startsWith('+') ? 'added' : words.startsWith('-') ? 'removed' : undefined };
  });
}
