import { randomUUID } from 'node:crypto';
import { Injectable } from '@nestjs/common';
import {
  chooseCodebase,
  closeSession,
  type Context,
  createProject,
  type Decision,
  type Project,
  projectNotFound,
  supposing,
} from '#domain';
import { Projects } from '#service';
import type { Caller } from '../access/caller.js';
import { Codebases } from '../codebases/codebases.js';
import type { SessionParams } from '../http/params.js';
import { replyOf } from '../http/problem.js';
import { checkedProjectId } from './project-reader.js';

/** The commands that belong to no agent: the gateway records them itself. */
@Injectable()
export class ProjectWriter {
  constructor(
    private readonly projects: Projects,
    private readonly codebases: Codebases,
  ) {}

  async create(
    caller: Caller,
    { codebase, ...input }: Parameters<typeof createProject>[2] & { codebase?: string },
  ) {
    const choice = codebase === undefined ? undefined : await this.codebases.choice(codebase);
    // A repeated request must reach the same project, to find its receipt there.
    const projectId =
      caller.requestKey?.id.replace(/^(.{8})(.{4}).(.{3}).(.{3})/, '$1-$2-4$3-8$4-') ?? randomUUID();
    return replyOf(
      await this.projects.toProject({ ...caller, projectId }, (project, person) => {
        const created = createProject(project, projectId, input, person);
        if (!choice || created.events.length === 0) return created;
        const chosen = chooseCodebase(supposing(project, created.events), choice, person);
        return { ...created, events: [...created.events, ...chosen.events] };
      }),
    );
  }

  async change(caller: Caller, id: string, decide: (project: Project, person: Context) => Decision) {
    return replyOf(
      await this.projects.toProject({ ...caller, projectId: checkedProjectId(id) }, (project, person) =>
        project.seq === 0 ? projectNotFound : decide(project, person),
      ),
    );
  }

  async close(caller: Caller, { project, session }: SessionParams) {
    return replyOf(
      await this.projects.toSession(
        { ...caller, projectId: checkedProjectId(project), sessionId: session },
        closeSession,
      ),
    );
  }
}
