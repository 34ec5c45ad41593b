import type { ToolUseBlockParam } from '@anthropic-ai/sdk/resources/messages';
import { WorkspaceRefusal } from '#site';
import { readInput } from '../loop/calls.js';
import { fileTools, type ReadableFiles, readCharacters, readTooMuch } from './file-tools.js';

/** By the id of the call. */
export type FileReads = Map<string, { text: string; refused?: true }>;

/** The I/O that a response asks for. A commit never changes, so it need not be done again on a conflict. */
export async function readFiles(calls: ToolUseBlockParam[], files: ReadableFiles): Promise<FileReads> {
  const reads: FileReads = new Map();
  let characters = 0;
  for (const call of calls) {
    const tool = fileTools.find(({ name }) => name === call.name);
    if (!tool) continue;
    try {
      if (characters > readCharacters) throw new WorkspaceRefusal(readTooMuch);
      const given = readInput(call, tool);
      if ('problem' in given) throw new WorkspaceRefusal(given.problem);
      const text = await tool.read(given.input, files);
      characters += text.length;
      reads.set(call.id, { text });
    } catch (error) {
      if (!(error instanceof WorkspaceRefusal)) throw error;
      reads.set(call.id, { text: error.message, refused: true });
    }
  }
  return reads;
}
