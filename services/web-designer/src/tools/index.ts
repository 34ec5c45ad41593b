import { z } from 'zod';
import { filePath as path, fileTools } from '#agent';
import { defineSiteTool, type SiteTool } from './tool.js';

// Each is a line or two, since the confinement is the workspace's.
export const tools = [
  ...fileTools.map((tool): SiteTool => ({
    ...tool,
    run: (input, { workspace }) => tool.read(input, workspace),
  })),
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
      'Builds the site with your changes so far, and shows you the top 1,568 px of one page, with any faults found on all of it.',
    input: {
      page: z.string().max(1_000).describe('Its path on the site, such as / or /about/'),
      phone: z.boolean().optional().describe('true shows it 360 px wide instead of 1,280'),
    },
    run: ({ page, phone }, bench) => bench.preview(page, phone),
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
      ownerNote: z
        .string()
        .trim()
        .max(1_000)
        .optional()
        .describe(
          'For the owner alone, in the language of the brief: what they asked for and did not get, and what to send or check. Leave out if there is nothing',
        ),
    },
    run(report, bench) {
      bench.finish(report);
      return 'Handed over.';
    },
  }),
];
