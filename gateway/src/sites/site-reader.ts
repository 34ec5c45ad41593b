import { Injectable } from '@nestjs/common';
import { type Pass, reaches } from '#access';
import { siteNotFound, type SiteState } from '#domain';
import { Runtime, Sites } from '#service';
import type { Site } from '#settings';
import { Problem } from '../http/problem.js';

@Injectable()
export class SiteReader {
  constructor(
    private readonly sites: Sites,
    private readonly runtime: Runtime,
  ) {}

  /** Only a declared id ever becomes part of a subject or of an object's name. */
  declared(id: string): Site {
    const { sites } = this.runtime.settings;
    const site = sites.find((candidate) => candidate.id === id);
    if (!site) throw Problem.of(siteNotFound(sites.map((candidate) => candidate.id)));
    return site;
  }

  async read(id: string): Promise<[Runtime, Site, SiteState]> {
    return [this.runtime, this.declared(id), (await this.sites.read(id)).site];
  }

  grantedTo(pass: Pass): Promise<[Runtime, Site, SiteState][]> {
    const sites = this.runtime.settings.sites.filter(({ id }) => reaches(pass, 'sites', id));
    return Promise.all(sites.map(({ id }) => this.read(id)));
  }
}
