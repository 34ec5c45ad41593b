import { Injectable } from '@nestjs/common';
import {
  chosenFeature,
  type Feature,
  featureNotFound,
  find,
  type Project,
  projectNotFound,
  type Session,
  sessionNotFound,
} from '#domain';
import { Schema } from '#projection';
import { Follower, Projects, Runtime } from '#service';
import type { SessionParams } from '../http/params.js';
import { Problem } from '../http/problem.js';
import type { ProjectSummary } from './project.views.js';
import { ProjectRow } from './read-model.js';

/** How long a read waits for the projection. */
export const catchUpMs = 10_000;

/** A project's id becomes part of a subject, where a dot or a wildcard would mean something else. */
export function checkedProjectId(id: string): string {
  if (!/^[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}$/.test(id)) throw Problem.of(projectNotFound);
  return id;
}

/** Every read first catches up with the log, so a client sees its own writes on any replica. */
@Injectable()
export class ProjectReader {
  constructor(
    private readonly projects: Projects,
    private readonly follower: Follower,
    private readonly schema: Schema,
    private readonly runtime: Runtime,
  ) {}

  async project(id: string): Promise<Project> {
    const { project } = await this.projects.read(checkedProjectId(id));
    if (project.seq === 0) throw Problem.of(projectNotFound);
    return project;
  }

  async feature(projectId: string, featureId: string | undefined): Promise<[Project, Feature]> {
    const project = await this.project(projectId);
    const feature = chosenFeature(project, featureId);
    if (!feature) throw Problem.of(featureNotFound);
    return [project, feature];
  }

  async session(params: SessionParams): Promise<[Project, Session]> {
    const project = await this.project(params.project);
    const session = find(project.sessions, params.session);
    if (!session) throw Problem.of(sessionNotFound);
    return [project, session];
  }

  /** The most recently active first. */
  async summaries(): Promise<ProjectSummary[]> {
    const isCurrent = await this.follower.projector.reach(await this.runtime.log.lastStreamSeq(), catchUpMs);
    const rows =
      isCurrent &&
      (await this.schema.rows.find(ProjectRow, { order: { updatedAt: 'DESC' } }).catch(() => false as const));
    if (!rows)
      throw new Problem(
        'not_ready',
        'The list of projects is being rebuilt, or its database is away. Try again shortly.',
      );
    return rows.map((row) => JSON.parse(row.summary) as ProjectSummary);
  }
}
