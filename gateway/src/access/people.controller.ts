import { Body, Controller, Delete, Get, Param, Patch, Post, Req } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import type { Request } from 'express';
import type { z } from 'zod';
import {
  Access,
  changePerson,
  everything,
  firstOwner,
  type Grants,
  invite,
  liveCredentials,
  nameOf,
  revokePerson,
  type Rule,
  sendLink,
  signOutEverywhere,
  withdrawInvitation,
} from '#access';
import { Runtime } from '#service';
import { accepted, Replies } from '../http/openapi.js';
import { Problem, replyOf } from '../http/problem.js';
import { ProjectReader } from '../projects/project-reader.js';
import { SiteReader } from '../sites/site-reader.js';
import { type GrantChoice, IdParams, NewInvitation, PersonChange } from './access.dto.js';
import { issuedLink, peopleView } from './access.views.js';
import { By, type Caller } from './caller.js';
import { joinLink } from './sign-in.controller.js';

@ApiTags('people')
@Controller('api')
export class PeopleController {
  constructor(
    private readonly access: Access,
    private readonly projects: ProjectReader,
    private readonly sites: SiteReader,
    private readonly runtime: Runtime,
  ) {}

  @Get('people')
  @Replies(200, peopleView, 'Everyone who has joined, and the invitations that can still be used')
  async list(): Promise<z.infer<typeof peopleView>> {
    const { state } = await this.access.read();
    return {
      people: [...state.people.values()].map((person) => ({
        ...person,
        name: nameOf(state, person.id, this.runtime.settings.ownerName),
        isFirstOwner: person.id === firstOwner,
      })),
      invitations: liveCredentials(state, 'invitation', new Date()).flatMap(
        ({ id, terms, createdBy, expiresAt }) =>
          terms && expiresAt ? { id, ...terms, invitedBy: createdBy, expiresAt } : [],
      ),
    };
  }

  @Post('invitations')
  @Replies(201, issuedLink, "A link that works once, within 7 days. The id becomes the person's")
  async invite(@By() caller: Caller, @Body() { name, role, grants }: NewInvitation, @Req() request: Request) {
    if (role === 'owner' ? grants && !grants.everything : !grants) {
      throw new Problem(
        'invalid_request',
        'A member or a viewer needs grants: {"everything": true}, or {"projects": [ids], "sites": [ids]}. An owner has everything.',
      );
    }
    const terms = { name, role, grants: grants ? await this.checked(grants) : everything };
    return this.linkFrom(caller, invite(terms), request);
  }

  @Delete('invitations/:id')
  @Replies(200, accepted, 'Its link no longer works')
  async withdraw(@By() caller: Caller, @Param() { id }: IdParams) {
    return replyOf(await this.access.decide(caller, withdrawInvitation(id)));
  }

  @Patch('people/:id')
  @Replies(200, accepted, 'The change holds at once, also for their tokens and open streams')
  async change(
    @By() caller: Caller,
    @Param() { id }: IdParams,
    @Body() { name, role, grants }: PersonChange,
  ) {
    const change = { name, role, grants: grants && (await this.checked(grants)) };
    return replyOf(await this.access.decide(caller, changePerson(id, change)));
  }

  @Delete('people/:id')
  @Replies(200, accepted, 'Their cookies, tokens and links are withdrawn, and their streams closed')
  async revoke(@By() caller: Caller, @Param() { id }: IdParams) {
    return replyOf(await this.access.decide(caller, revokePerson(id)));
  }

  @Post('people/:id/link')
  @Replies(201, issuedLink, 'A sign-in link that works once, within a day, in place of any earlier one')
  link(@By() caller: Caller, @Param() { id }: IdParams, @Req() request: Request) {
    return this.linkFrom(caller, sendLink(id), request);
  }

  @Post('people/:id/sign-out')
  @Replies(200, accepted, 'All their browsers are signed out. Their tokens stay')
  async signOut(@By() caller: Caller, @Param() { id }: IdParams) {
    return replyOf(await this.access.decide(caller, signOutEverywhere(id)));
  }

  private async linkFrom(caller: Caller, rule: Rule, request: Request) {
    const outcome = await this.access.decide(caller, rule);
    return { ...replyOf(outcome), link: joinLink(this.runtime, request, outcome.secret) };
  }

  private async checked({
    everything: isEverything,
    projects = [],
    sites = [],
  }: GrantChoice): Promise<Grants> {
    if (isEverything && projects.length + sites.length > 0)
      throw new Problem('invalid_request', 'Grant either everything, or named projects and sites.');
    if (isEverything) return everything;
    const grants = { everything: false, projects: [...new Set(projects)], sites: [...new Set(sites)] };
    for (const site of grants.sites) this.sites.declared(site);
    for (const project of grants.projects) await this.projects.project(project);
    return grants;
  }
}
