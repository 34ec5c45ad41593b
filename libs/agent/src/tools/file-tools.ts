import { z } from 'zod';
import { limits } from '#domain';
import { type DeclaredTool, declareInput } from '../loop/calls.js';

/** A site's workspace or a codebase. Each confines its own reads, and throws `WorkspaceRefusal` to refuse. */
export interface ReadableFiles {
  list(path?: string): Promise<string> | string;
  search(query: string, path?: string): Promise<string>;
  read(path: string, fromLine?: number, toLine?: number): Promise<string>;
}

export interface FileTool extends DeclaredTool {
  read(input: unknown, files: ReadableFiles): Promise<string> | string;
}

/** For all the reads of one response: a small share of a commit, and of a transcript. */
export const readCharacters = limits.commitBytes / 32;
export const readTooMuch = 'The results of this response are already long. Ask again in the next one.';

export const filePath = z.string().min(1).max(1_000).describe('Relative to the top folder');
const folder = z.string().max(1_000).optional();
const line = z.int().min(1).optional();

const defineFileTool = <Shape extends z.ZodRawShape>(
  tool: Pick<FileTool, 'name' | 'description'> & {
    input: Shape;
    read(input: z.infer<z.ZodObject<Shape>>, files: ReadableFiles): Promise<string> | string;
  },
): FileTool => ({ ...tool, ...declareInput(tool.input) });

export const fileTools = [
  defineFileTool({
    name: 'list_files',
    description: 'Lists the files, or those under one folder.',
    input: { path: folder },
    read: ({ path }, files) => files.list(path),
  }),
  defineFileTool({
    name: 'search',
    description: 'Finds the lines that hold this text, taken literally and in any case.',
    input: { query: z.string().min(1).max(1_000), path: folder.describe('A folder to keep to') },
    read: ({ query, path }, files) => files.search(query, path),
  }),
  defineFileTool({
    name: 'read_file',
    description: 'Reads a text file. A long one is clipped, and the result says how to read on.',
    input: { path: filePath, fromLine: line, toLine: line },
    read: ({ path, fromLine, toLine }, files) => files.read(path, fromLine, toLine),
  }),
];
