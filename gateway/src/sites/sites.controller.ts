import { Body, Controller, Get, Param, Post } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import type { Pass } from '#access';
import { By, type Caller } from '../access/caller.js';
import { Holder } from '../access/sign-in.guard.js';
import { accepted, created, Replies } from '../http/openapi.js';
import { Services } from '../sessions/services.js';
import { SiteReader } from './site-reader.js';
import { ConsoleBrief, Dispatch, NamedParams, NewEntry, SiteParams } from './site.dto.js';
import { qaView, qaViewOf, siteList, siteView, siteViewOf } from './site.views.js';

@ApiTags('sites')
@Controller('api/sites')
export class SitesController {
  constructor(
    private readonly reader: SiteReader,
    private readonly services: Services,
  ) {}

  @Get()
  @Replies(
    200,
    siteList,
    "The sites that you are granted. While none is declared, there is the worked example's",
  )
  async list(@Holder() pass: Pass) {
    return { sites: (await this.reader.grantedTo(pass)).map((site) => siteViewOf(...site)) };
  }

  @Get(':site')
  @Replies(200, siteView, 'One site')
  async show(@Param() { site }: SiteParams) {
    return siteViewOf(...(await this.reader.read(site)));
  }

  @Post(':site/console')
  @Replies(201, created, 'A task that stops at its preview. Refused with 429 while the queue drains')
  console(@By() caller: Caller, @Param() { site }: SiteParams, @Body() body: ConsoleBrief) {
    return this.services.toSite('console', caller, this.reader.declared(site).id, body);
  }

  @Post(':site/collections/:name/entries')
  @Replies(201, created, 'A task that writes one content file, with no model call')
  addEntry(@By() caller: Caller, @Param() { site, name }: NamedParams, @Body() { values }: NewEntry) {
    return this.services.toSite('entry', caller, this.reader.declared(site).id, { collection: name, values });
  }

  @Post(':site/rebuild')
  @Replies(201, created, 'A task that builds and publishes the branch as it stands')
  rebuild(@By() caller: Caller, @Param() { site }: SiteParams) {
    return this.services.toSite('rebuild', caller, this.reader.declared(site).id, {});
  }

  @Get(':site/qa')
  @Replies(200, qaView, 'What the last check found')
  async findings(@Param() { site }: SiteParams) {
    return qaViewOf((await this.reader.read(site))[2]);
  }

  @Post(':site/qa')
  @Replies(202, accepted, 'A check will run once the queue has drained')
  check(@By() caller: Caller, @Param() { site }: SiteParams) {
    return this.services.toSite('check', caller, this.reader.declared(site).id, {});
  }

  @Post(':site/qa/dispatch')
  @Replies(201, created, 'A task for these findings')
  dispatch(@By() caller: Caller, @Param() { site }: SiteParams, @Body() body: Dispatch) {
    return this.services.toSite('dispatch', caller, this.reader.declared(site).id, body);
  }
}
