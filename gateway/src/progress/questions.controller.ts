import { Body, Controller, Get, Param, Post, Query } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import { answerInquiry, find, inquiryNotFound, openInquiry } from '#domain';
import { By, type Caller } from '../access/caller.js';
import { accepted, created, Replies } from '../http/openapi.js';
import { IdInProject, ProjectParams } from '../http/params.js';
import { Problem } from '../http/problem.js';
import { ProjectReader } from '../projects/project-reader.js';
import { ProjectWriter } from '../projects/project-writer.js';
import { FeatureChoice } from '../projects/project.dto.js';
import { NewAnswer, NewQuestion } from './progress.dto.js';
import { questionList, questionOf, questionView } from './progress.views.js';

@ApiTags('progress')
@Controller('api/projects/:project/questions')
export class QuestionsController {
  constructor(
    private readonly reader: ProjectReader,
    private readonly writer: ProjectWriter,
  ) {}

  @Get()
  @Replies(200, questionList, 'What those who build the feature have asked, oldest first')
  async list(@Param() params: ProjectParams, @Query() { featureId }: FeatureChoice) {
    const [project, feature] = await this.reader.feature(params.project, featureId);
    const asked = Object.values(project.inquiries).filter((inquiry) => inquiry.featureId === feature.id);
    return { questions: asked.map((inquiry) => questionOf(project, inquiry)) };
  }

  @Get(':id')
  @Replies(200, questionView, 'One question, with its answers so far')
  async show(@Param() params: IdInProject) {
    const project = await this.reader.project(params.project);
    const inquiry = find(project.inquiries, params.id);
    if (!inquiry) throw Problem.of(inquiryNotFound);
    return questionOf(project, inquiry);
  }

  @Post()
  @Replies(201, created, 'The question went to the agent, if it is active, and shows to people on the plan')
  async ask(
    @By() caller: Caller,
    @Param() params: ProjectParams,
    @Body() { featureId, agent = 'dev-lead', ...asked }: NewQuestion,
  ) {
    const [, feature] = await this.reader.feature(params.project, featureId);
    return this.writer.change(caller, params.project, (project, person) =>
      openInquiry(project, feature, { ...asked, agent }, person),
    );
  }

  @Post(':id/answers')
  @Replies(200, accepted, "A person's answer is recorded")
  answer(@By() caller: Caller, @Param() { project, id }: IdInProject, @Body() { text }: NewAnswer) {
    return this.writer.change(caller, project, (state, person) => answerInquiry(state, id, text, person));
  }
}
