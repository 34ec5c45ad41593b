import { Body, Controller, Get, Param, Patch, Post } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import { type Pass, reaches } from '#access';
import { createFeature, openSession, updateProject } from '#domain';
import { exampleProject } from '#example';
import { By, type Caller } from '../access/caller.js';
import { Holder } from '../access/sign-in.guard.js';
import { accepted, created, Replies } from '../http/openapi.js';
import { ProjectParams } from '../http/params.js';
import { ProjectReader } from './project-reader.js';
import { ProjectWriter } from './project-writer.js';
import { FeatureChoice, NewFeature, NewProject, ProjectChange } from './project.dto.js';
import { projectList, projectView, projectViewOf } from './project.views.js';

@ApiTags('projects')
@Controller('api')
export class ProjectsController {
  constructor(
    private readonly reader: ProjectReader,
    private readonly writer: ProjectWriter,
  ) {}

  @Get('projects')
  @Replies(200, projectList, 'The projects that you are granted, the most recently active first')
  async list(@Holder() pass: Pass) {
    return { projects: (await this.reader.summaries()).filter(({ id }) => reaches(pass, 'projects', id)) };
  }

  @Post('projects')
  @Replies(201, created, 'A project with its first feature')
  create(@By() caller: Caller, @Body() body: NewProject) {
    return this.writer.create(caller, body);
  }

  @Post('example')
  @Replies(201, created, 'A project that replays the worked example, with its session open')
  createExample(@By() caller: Caller) {
    return this.writer.create(caller, exampleProject);
  }

  @Get('projects/:project')
  @Replies(200, projectView, 'The project, with its features, sessions and spend')
  async show(@Param() { project }: ProjectParams) {
    return projectViewOf(await this.reader.project(project));
  }

  @Patch('projects/:project')
  @Replies(200, accepted, 'The change is recorded')
  update(@By() caller: Caller, @Param() { project }: ProjectParams, @Body() body: ProjectChange) {
    return this.writer.change(caller, project, (_, person) => updateProject(body, person));
  }

  @Post('projects/:project/features')
  @Replies(201, created, 'A further feature')
  addFeature(@By() caller: Caller, @Param() { project }: ProjectParams, @Body() { name }: NewFeature) {
    return this.writer.change(caller, project, (state, person) => createFeature(state, name, person));
  }

  @Post('projects/:project/sessions')
  @Replies(201, created, 'A session, with Criativo active')
  openSession(
    @By() caller: Caller,
    @Param() { project }: ProjectParams,
    @Body() { featureId }: FeatureChoice,
  ) {
    return this.writer.change(caller, project, (state, person) => openSession(state, featureId, person));
  }
}
