import { Body, Controller, Get, Param, Post, Query } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import { claimNextTask, finishTask, limits, releaseTask, renewClaim } from '#domain';
import { By, type Caller } from '../access/caller.js';
import { ItemParams } from '../artifacts/artifact.dto.js';
import { accepted, Replies } from '../http/openapi.js';
import { ProjectParams } from '../http/params.js';
import { Problem } from '../http/problem.js';
import { ProjectReader } from '../projects/project-reader.js';
import { ProjectWriter } from '../projects/project-writer.js';
import { FeatureChoice } from '../projects/project.dto.js';
import { Completion, NewClaim, Release, Renewal } from './progress.dto.js';
import { claimView, claimViewOf, planTaskList, planTaskListOf } from './progress.views.js';

const leaseOf = (seconds: number = limits.leaseSeconds.usual) => ({ now: new Date(), seconds });

@ApiTags('progress')
@Controller('api/projects/:project/tasks')
export class PlanTasksController {
  constructor(
    private readonly reader: ProjectReader,
    private readonly writer: ProjectWriter,
  ) {}

  @Get()
  @Replies(200, planTaskList, "The plan's tasks in the order of its waves, each with its progress")
  async list(@Param() { project }: ProjectParams, @Query() { featureId }: FeatureChoice) {
    return planTaskListOf(...(await this.reader.feature(project, featureId)), new Date());
  }

  @Post('claim')
  @Replies(200, claimView, 'The next approved task whose dependencies are done, if there is one')
  async claim(
    @By() caller: Caller,
    @Param() params: ProjectParams,
    @Body() { featureId, client, leaseSeconds }: NewClaim,
  ) {
    const [, feature] = await this.reader.feature(params.project, featureId);
    const { id } = await this.writer.change(caller, params.project, (project, person) =>
      claimNextTask(project, feature, client, leaseOf(leaseSeconds), person),
    );
    return claimViewOf(await this.reader.project(params.project), feature, id, new Date());
  }

  @Post(':key/renew')
  @Replies(200, accepted, 'The claim holds for a further lease')
  renew(
    @By() caller: Caller,
    @Param() { project, key }: ItemParams,
    @Body() { claimId, leaseSeconds }: Renewal,
  ) {
    return this.writer.change(caller, project, (state, person) =>
      renewClaim(state, key, claimId, leaseOf(leaseSeconds), person),
    );
  }

  @Post(':key/release')
  @Replies(200, accepted, 'The task can be claimed again')
  release(@By() caller: Caller, @Param() { project, key }: ItemParams, @Body() { claimId, note }: Release) {
    return this.writer.change(caller, project, (state, person) =>
      releaseTask(state, key, claimId, note, person),
    );
  }

  @Post(':key/done')
  @Replies(200, accepted, 'The task is finished, and stays so')
  finish(@By() caller: Caller, @Param() { project, key }: ItemParams, @Body() body: Completion) {
    if (body.commit === undefined && body.pullRequest === undefined) {
      throw new Problem(
        'invalid_request',
        'A finished task needs its evidence: give commit, pullRequest or both.',
      );
    }
    return this.writer.change(caller, project, (state, person) =>
      finishTask(state, key, body, new Date(), person),
    );
  }
}
