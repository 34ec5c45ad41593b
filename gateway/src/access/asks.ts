import { Injectable } from '@nestjs/common';
import type { Request } from 'express';
import { type Pass, reaches } from '#access';
import { find, webDesigner } from '#domain';
import { projectSubject } from '#log';
import { Projects } from '#service';
import type { Ask } from './policy.js';

const handoffs = '/api/projects/:project/sessions/:session/handoffs';

/** Puts a request in the policy's terms. */
@Injectable()
export class Asks {
  constructor(private readonly projects: Projects) {}

  async of(request: Request, pass: Pass): Promise<Ask> {
    const { project, site, id = '' } = request.params as Partial<Record<string, string>>;
    const { path: route } = request.route as { path: string };
    const method = request.method === 'HEAD' ? 'GET' : request.method;
    const body = (request.body ?? {}) as Record<string, unknown>;
    const ask = { method, route, project, site, fields: Object.keys(body) };
    if (pass.grants.everything || project === undefined || !reaches(pass, 'projects', project)) return ask;
    if (route === `${handoffs}/:id/accept`) return { ...ask, handoffSite: await this.siteOf(project, id) };
    return route === handoffs && typeof body.site === 'string' ? { ...ask, handoffSite: body.site } : ask;
  }

  /** A handoff's site never changes, so the log is asked only about one that this replica has not seen. */
  private async siteOf(projectId: string, handoffId: string): Promise<string | undefined> {
    const { state } = await this.projects.store.including({
      subject: projectSubject(projectId),
      streamSeq: 0,
    });
    const handoff =
      find(state.project.handoffs, handoffId) ??
      find((await this.projects.read(projectId)).project.handoffs, handoffId);
    return handoff?.toAgent === webDesigner.id ? handoff.page?.siteId : undefined;
  }
}
