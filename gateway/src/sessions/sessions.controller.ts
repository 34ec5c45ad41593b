import { Body, Controller, Get, Param, Post } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import { entryAgent } from '#domain';
import { Runtime } from '#service';
import { By, type Caller } from '../access/caller.js';
import { Codebases } from '../codebases/codebases.js';
import { accepted, Replies } from '../http/openapi.js';
import { AgentParams, SessionParams } from '../http/params.js';
import { ProjectReader } from '../projects/project-reader.js';
import { ProjectWriter } from '../projects/project-writer.js';
import { Services } from './services.js';
import { FormAnswers, NewMessage } from './session.dto.js';
import { sessionView, sessionViewOf } from './session.views.js';

@ApiTags('sessions')
@Controller('api/projects/:project/sessions/:session')
export class SessionsController {
  constructor(
    private readonly reader: ProjectReader,
    private readonly writer: ProjectWriter,
    private readonly services: Services,
    private readonly codebases: Codebases,
    private readonly runtime: Runtime,
  ) {}

  @Get()
  @Replies(200, sessionView, 'Where each agent stands, and what waits for a person')
  async show(@Param() params: SessionParams) {
    return sessionViewOf(...(await this.reader.session(params)), this.runtime.settings.roster);
  }

  @Post('close')
  @Replies(200, accepted, 'Its turns are cancelled, and its pending offers and plans superseded')
  close(@By() caller: Caller, @Param() params: SessionParams) {
    return this.writer.close(caller, params);
  }

  @Post('readiness')
  @Replies(202, accepted, 'Criativo has taken the turn that writes the brief')
  confirmReadiness(@By() caller: Caller, @Param() { project, session }: SessionParams) {
    return this.services.toAgent('readiness', caller, { project, session, agent: entryAgent }, {});
  }

  @Post('agents/:agent/messages')
  @Replies(202, accepted, 'The message is on the log')
  async message(@By() caller: Caller, @Param() params: AgentParams, @Body() { text, documents }: NewMessage) {
    const attached = documents?.map(async ({ name, text: given }) =>
      given === undefined
        ? { name, ...(await this.codebases.readText(await this.reader.project(params.project), name)) }
        : { name, text: given },
    );
    return this.services.toAgent('message', caller, params, {
      text,
      documents: attached && (await Promise.all(attached)),
    });
  }

  @Post('agents/:agent/answers')
  @Replies(202, accepted, 'The answers are on the log, as one message')
  answer(@By() caller: Caller, @Param() params: AgentParams, @Body() body: FormAnswers) {
    return this.services.toAgent('answer', caller, params, body);
  }

  @Post('agents/:agent/cancel')
  @Replies(202, accepted, 'The running turn, if there was one, has ended')
  cancel(@By() caller: Caller, @Param() params: AgentParams) {
    return this.services.toAgent('cancel', caller, params, {});
  }

  @Post('agents/:agent/retry')
  @Replies(202, accepted, 'A new turn takes over from the one that failed or was stopped')
  retry(@By() caller: Caller, @Param() params: AgentParams) {
    return this.services.toAgent('retry', caller, params, {});
  }
}
