import { Body, Controller, Get, Param, Post, Query } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import { find, type SiteCommands, taskNotFound } from '#domain';
import { By, type Caller } from '../access/caller.js';
import { accepted, created, Replies } from '../http/openapi.js';
import { Problem } from '../http/problem.js';
import { Services } from '../sessions/services.js';
import { SiteReader } from './site-reader.js';
import { Approval, Instructions, NewBrief, SiteParams, TaskParams, TaskWindow } from './site.dto.js';
import { taskDetail, taskList, taskViewOf } from './task.views.js';

@ApiTags('sites')
@Controller('api/sites/:site/tasks')
export class TasksController {
  constructor(
    private readonly reader: SiteReader,
    private readonly services: Services,
  ) {}

  @Post()
  @Replies(201, created, "The brief is on the site's queue")
  queue(@By() caller: Caller, @Param() { site }: SiteParams, @Body() body: NewBrief) {
    return this.send('brief', caller, site, body);
  }

  @Get()
  @Replies(200, taskList, 'The newest tasks, or those before a given one, oldest first')
  async list(@Param() params: SiteParams, @Query() { limit, before }: TaskWindow) {
    const site = await this.reader.read(params.site);
    const all = Object.values(site[2].tasks);
    const end = before === undefined ? all.length : all.findIndex(({ id }) => id === before);
    if (end === -1) throw Problem.of(taskNotFound);
    return {
      tasks: all.slice(Math.max(end - limit, 0), end).map((task) => taskViewOf(...site, task)),
      more: end > limit,
    };
  }

  @Get(':id')
  @Replies(200, taskDetail, 'One task, with all that was asked')
  async show(@Param() params: TaskParams) {
    const site = await this.reader.read(params.site);
    const task = find(site[2].tasks, params.id);
    if (!task) throw Problem.of(taskNotFound);
    return { ...taskViewOf(...site, task), request: task.request, followUps: task.followUps };
  }

  @Post(':id/cancel')
  @Replies(202, accepted, 'It is cancelled. For a change in review, this discards it')
  cancel(@By() caller: Caller, @Param() { site, id }: TaskParams) {
    return this.send('cancel-task', caller, site, { taskId: id });
  }

  @Post(':id/retry')
  @Replies(202, accepted, 'It is at the back of the queue')
  retry(@By() caller: Caller, @Param() { site, id }: TaskParams) {
    return this.send('retry-task', caller, site, { taskId: id });
  }

  @Post(':id/revert')
  @Replies(202, accepted, 'A task that undoes it is queued, with this id')
  revert(@By() caller: Caller, @Param() { site, id }: TaskParams) {
    return this.send('revert-task', caller, site, { taskId: id });
  }

  @Post(':id/approve')
  @Replies(202, accepted, 'The change in review is queued for publishing')
  approve(@By() caller: Caller, @Param() { site, id }: TaskParams, @Body() { revision }: Approval) {
    return this.send('approve-task', caller, site, { taskId: id, revision });
  }

  @Post(':id/revise')
  @Replies(202, accepted, 'The change in review is queued, with these further instructions')
  revise(@By() caller: Caller, @Param() { site, id }: TaskParams, @Body() { instructions }: Instructions) {
    return this.send('revise-task', caller, site, { taskId: id, instructions });
  }

  private send<Name extends keyof SiteCommands>(
    name: Name,
    caller: Caller,
    site: string,
    fields: SiteCommands[Name],
  ) {
    return this.services.toSite(name, caller, this.reader.declared(site).id, fields);
  }
}
