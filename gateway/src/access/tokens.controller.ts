import { Body, Controller, Delete, Get, Param, Post } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import type { z } from 'zod';
import { Access, createToken, liveCredentials, type Pass, reaches, revokeToken } from '#access';
import { projectNotFound } from '#domain';
import { accepted, Replies } from '../http/openapi.js';
import { Problem, replyOf } from '../http/problem.js';
import { ProjectReader } from '../projects/project-reader.js';
import { IdParams, NewBearerToken } from './access.dto.js';
import { issuedToken, tokenList } from './access.views.js';
import { By, type Caller } from './caller.js';
import { Holder } from './sign-in.guard.js';

@ApiTags('people')
@Controller('api/tokens')
export class BearerTokensController {
  constructor(
    private readonly access: Access,
    private readonly projects: ProjectReader,
  ) {}

  @Get()
  @Replies(200, tokenList, "Your own bearer tokens or, for an owner, everyone's")
  async list(@Holder() pass: Pass): Promise<z.infer<typeof tokenList>> {
    const tokens = liveCredentials((await this.access.read()).state, 'token', new Date())
      .filter(({ personId }) => pass.role === 'owner' || personId === pass.personId)
      .map(({ id, name = '', personId, scope, createdAt }) => ({ id, name, personId, scope, createdAt }));
    return { tokens };
  }

  @Post()
  @Replies(201, issuedToken, 'A bearer token that acts as you, and never has more than you have')
  async create(@By() caller: Caller, @Holder() pass: Pass, @Body() body: NewBearerToken) {
    if (body.scope) {
      if (!reaches(pass, 'projects', body.scope.project)) throw Problem.of(projectNotFound);
      await this.projects.project(body.scope.project);
    }
    const outcome = await this.access.decide(caller, createToken(body));
    return { ...replyOf(outcome), token: outcome.secret };
  }

  @Delete(':id')
  @Replies(200, accepted, 'It no longer works, and its streams are closed')
  async revoke(@By() caller: Caller, @Param() { id }: IdParams) {
    return replyOf(await this.access.decide(caller, revokeToken(id)));
  }
}
