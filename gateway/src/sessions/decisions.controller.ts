import { Body, Controller, Get, Param, Post } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import { By, type Caller } from '../access/caller.js';
import { accepted, created, Replies } from '../http/openapi.js';
import { DecisionParams, SessionParams } from '../http/params.js';
import { ProjectReader } from '../projects/project-reader.js';
import { Services } from './services.js';
import { Denial, ManualOffer } from './session.dto.js';
import { actionList, actionsOf, handoffList, handoffsOf } from './session.views.js';

@ApiTags('decisions')
@Controller('api/projects/:project/sessions/:session')
export class DecisionsController {
  constructor(
    private readonly reader: ProjectReader,
    private readonly services: Services,
  ) {}

  @Get('handoffs')
  @Replies(200, handoffList, "The session's handoffs, oldest first")
  async handoffs(@Param() params: SessionParams) {
    return { handoffs: handoffsOf(...(await this.reader.session(params))) };
  }

  @Post('handoffs')
  @Replies(201, created, 'A manual offer, or the same one if it is already pending')
  offer(@By() caller: Caller, @Param() params: SessionParams, @Body() body: ManualOffer) {
    return this.services.toAcceptance('offer', caller, params, body);
  }

  @Post('handoffs/:id/accept')
  @Replies(200, accepted, 'The agent is active, and has a turn coming')
  accept(@By() caller: Caller, @Param() params: DecisionParams) {
    return this.services.toAcceptance('accept', caller, params, { handoffId: params.id });
  }

  @Post('handoffs/:id/decline')
  @Replies(200, accepted, 'The offer is declined')
  decline(@By() caller: Caller, @Param() params: DecisionParams) {
    return this.services.toAcceptance('decline', caller, params, { handoffId: params.id });
  }

  @Get('actions')
  @Replies(200, actionList, "The session's proposed plans, oldest first")
  async actions(@Param() params: SessionParams) {
    return { actions: actionsOf(...(await this.reader.session(params))) };
  }

  @Post('actions/:id/approve')
  @Replies(200, accepted, 'The delivery pack will be committed')
  approve(@By() caller: Caller, @Param() params: DecisionParams) {
    return this.services.toAcceptance('approve', caller, params, { actionId: params.id });
  }

  @Post('actions/:id/deny')
  @Replies(200, accepted, 'The agent will take a turn on the reason')
  deny(@By() caller: Caller, @Param() params: DecisionParams, @Body() { reason }: Denial) {
    return this.services.toAcceptance('deny', caller, params, { actionId: params.id, reason });
  }
}
