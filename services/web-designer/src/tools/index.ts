import { z } from 'zod';
import { defineSiteTool, path } from './tool.js';

const line = z.int().min(1).optional();

// Each is a line or two, since the confinement is the workspace's.
export const tools = [
  defineSiteTool({
    name: 'list_files',
    description: "Lists the site's files, or those under one folder.",
    input: { path: z.string().max(1_000).optional() },
    run: ({ path }, { workspace }) => workspace.list(path),
  }),
  defineSiteTool({
    name: 'search',
    description: "Finds the lines of the site's files that hold this text, taken literally and in any case.",
    input: { query: z.string().min(1).max(1_000) },
    run: ({ query }, { workspace }) => workspace.search(query),
  }),
  defineSiteTool({
    name: 'read_file',
    description: 'Reads a text file. A long one is clipped, and the result says how to read on.',
    input: { path, fromLine: line, toLine: line },
    run: async ({ path, fromLine, toLine }, { workspace }) =>
      (await workspace.read(path, fromLine, toLine)) || 'The file is empty.',
  }),
  defineSiteTool({
    name: 'write_file',
    description: 'Creates a file, or replaces all of one. To change part of a file, use edit_file.',
    writes: true,
    input: { path, content: z.string() },
    run: ({ path, content }, { workspace }) => workspace.write(path, content).then(() => `Wrote ${path}.`),
  }),
  defineSiteTool({
    name: 'edit_file',
    description:
      'Replaces oldText, which must occur exactly once in the file, and leaves every other byte as it is.',
    writes: true,
    input: { path, oldText: z.string().min(1), newText: z.string() },
    run: ({ path, oldText, newText }, { workspace }) =>
      workspace.edit(path, oldText, newText).then(() => `Edited ${path}.`),
  }),
  defineSiteTool({
    name: 'delete_file',
    description: 'Deletes one file.',
    writes: true,
    input: { path },
    run: ({ path }, { workspace }) => workspace.delete(path).then(() => `Deleted ${path}.`),
  }),
  defineSiteTool({
    name: 'preview',
    description:
      'Builds the site with your changes so far, and shows you one page with any faults found on it.',
    input: { page: z.string().max(1_000).describe('Its path on the site, such as / or /about/') },
    run: ({ page }, bench) => bench.preview(page),
  }),
  defineSiteTool({
    name: 'finish',
    description:
      'Hands your change to the build gate, and ends your turn. Code adds the changelog entry and commits.',
    endsTurn: true,
    input: {
      summary: z
        .string()
        .trim()
        .min(1)
        .max(1_000)
        .describe(
          "One or two plain sentences on the whole change, for the site's public changelog. If you changed nothing, why",
        ),
    },
    run({ summary }, bench) {
      bench.finish(summary);
      return 'Handed over.';
    },
  }),
];
