import { Body, Controller, Delete, Get, Param, Put } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import { type DesignTokens, setDesignTokens } from '#domain';
import { readDesignTokens } from '#render';
import { By, type Caller } from '../access/caller.js';
import { Replies } from '../http/openapi.js';
import { ProjectParams } from '../http/params.js';
import { Problem } from '../http/problem.js';
import { ProjectReader } from '../projects/project-reader.js';
import { ProjectWriter } from '../projects/project-writer.js';
import { TokensFile } from './tokens.dto.js';
import { projectTokens, tokensOf } from './tokens.views.js';

@ApiTags('design')
@Controller('api/projects/:project/tokens')
export class TokensController {
  constructor(
    private readonly reader: ProjectReader,
    private readonly writer: ProjectWriter,
  ) {}

  @Get()
  @Replies(200, projectTokens, "The project's own design tokens, and what they set in its prototypes")
  async tokens(@Param() { project }: ProjectParams) {
    return tokensOf(await this.reader.project(project));
  }

  @Put()
  @Replies(200, projectTokens, 'The tokens of a CSS or DTCG file have replaced any earlier ones')
  async replace(@By() caller: Caller, @Param() params: ProjectParams, @Body() { file, content }: TokensFile) {
    const { tokens, problem } = readDesignTokens(file, content);
    if (problem !== undefined) throw new Problem('invalid_tokens', problem);
    return this.set(caller, params, tokens);
  }

  @Delete()
  @Replies(200, projectTokens, 'Prototypes have the standard look again')
  async withdraw(@By() caller: Caller, @Param() params: ProjectParams) {
    return this.set(caller, params, undefined);
  }

  private async set(caller: Caller, params: ProjectParams, tokens: DesignTokens | undefined) {
    await this.writer.change(caller, params.project, (project, person) =>
      setDesignTokens(project, tokens, person),
    );
    return this.tokens(params);
  }
}
