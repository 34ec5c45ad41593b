import { Body, Controller, Get, Param, Post, Query } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import { applyChange, chosenFeature, featureNotFound, teamOf } from '#domain';
import { Runtime } from '#service';
import { By, type Caller } from '../access/caller.js';
import { OptionalId } from '../http/fields.js';
import { created, Replies } from '../http/openapi.js';
import { ProjectParams } from '../http/params.js';
import { ProjectReader } from '../projects/project-reader.js';
import { ProjectWriter } from '../projects/project-writer.js';
import { FeatureChoice } from '../projects/project.dto.js';
import { changeList, changeListOf } from './change.views.js';
import { traceView, traceViewOf } from './trace.views.js';

class TraceScope {
  @OptionalId('By default, the whole project') featureId?: string;
}

@ApiTags('change')
@Controller('api/projects/:project')
export class ChangesController {
  constructor(
    private readonly reader: ProjectReader,
    private readonly writer: ProjectWriter,
    private readonly runtime: Runtime,
  ) {}

  @Get('trace')
  @Replies(200, traceView, 'What rests on what, and what is stale, at risk or uncovered')
  async trace(@Param() params: ProjectParams, @Query() { featureId }: TraceScope) {
    const [project, feature] = await this.reader.feature(params.project, featureId);
    return traceViewOf(project, featureId === undefined ? undefined : feature);
  }

  @Get('changes')
  @Replies(200, changeList, "What waits to be applied, and how the feature's changes went")
  async list(@Param() { project }: ProjectParams, @Query() { featureId }: FeatureChoice) {
    return changeListOf(...(await this.reader.feature(project, featureId)), teamOf(this.runtime.settings));
  }

  @Post('changes')
  @Replies(
    201,
    created,
    '"Apply this change": each agent with stale or uncovered items gets an update, in order',
  )
  apply(@By() caller: Caller, @Param() params: ProjectParams, @Body() { featureId }: FeatureChoice) {
    return this.writer.change(caller, params.project, (project, person) => {
      const feature = chosenFeature(project, featureId);
      return feature ? applyChange(project, feature, teamOf(this.runtime.settings), person) : featureNotFound;
    });
  }
}
