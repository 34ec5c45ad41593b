import { z } from 'zod';
import { shownRemote } from '#codebase';
import { pinnedCommit, type Project } from '#domain';
import type { Codebase } from '#settings';
import { view } from '../http/openapi.js';

const codebase = view(
  'Codebase',
  z.object({
    id: z.string(),
    branch: z.string().optional().describe("Without one, the repository's main branch"),
    remote: z.string().optional().describe('Where approved packs are pushed'),
  }),
);

export const codebaseList = view('CodebaseList', z.object({ codebases: z.array(codebase) }));

export const projectCodebaseView = view(
  'ProjectCodebase',
  z.object({
    codebase: codebase.nullable(),
    declared: z.boolean().describe('False when it names none, or one that has left the configuration file'),
    features: z.array(
      z.object({
        id: z.string(),
        pinnedCommit: z.string().optional().describe('What its architect and dev lead read'),
        branch: z.string().optional().describe('Where its pack is, once a plan was approved'),
        directory: z.string().optional(),
        commit: z.string().optional().describe('Of its latest delivery'),
        pushed: z.boolean(),
        notice: z.string().optional().describe('Why it was not pushed'),
      }),
    ),
  }),
);

/** Nobody is shown its folder: whoever declared it has the configuration file. */
export const codebaseViewOf = ({ id, branch, remote }: Codebase): z.infer<typeof codebase> => ({
  id,
  branch,
  remote: remote && shownRemote(remote),
});

export function projectCodebaseOf(project: Project, all: Codebase[]): z.infer<typeof projectCodebaseView> {
  const named = project.repository.codebase;
  const declared = all.find(({ id }) => id === named?.id);
  return {
    codebase: declared ? codebaseViewOf(declared) : named ? { id: named.id } : null,
    declared: declared !== undefined,
    features: Object.keys(project.features).map((id) => ({
      id,
      pinnedCommit: pinnedCommit(project, id),
      pushed: false,
      ...named?.deliveries[id],
    })),
  };
}
