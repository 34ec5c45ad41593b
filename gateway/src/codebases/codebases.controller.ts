import { Body, Controller, Get, Param, Put } from '@nestjs/common';
import { ApiProperty, ApiTags } from '@nestjs/swagger';
import { IsString, ValidateIf } from 'class-validator';
import { chooseCodebase } from '#domain';
import { Runtime } from '#service';
import { By, type Caller } from '../access/caller.js';
import { accepted, Replies } from '../http/openapi.js';
import { ProjectParams } from '../http/params.js';
import { ProjectReader } from '../projects/project-reader.js';
import { ProjectWriter } from '../projects/project-writer.js';
import { codebaseList, codebaseViewOf, projectCodebaseOf, projectCodebaseView } from './codebase.views.js';
import { Codebases } from './codebases.js';

class ChosenCodebase {
  @ApiProperty({
    type: String,
    nullable: true,
    description: 'The id of a declared codebase, or null for none',
  })
  @ValidateIf((_, value) => value !== null)
  @IsString({ message: "codebase must be a codebase's id, or null" })
  codebase!: string | null;
}

@ApiTags('codebases')
@Controller('api')
export class CodebasesController {
  constructor(
    private readonly runtime: Runtime,
    private readonly codebases: Codebases,
    private readonly reader: ProjectReader,
    private readonly writer: ProjectWriter,
  ) {}

  @Get('codebases')
  @Replies(200, codebaseList, 'The codebases that the configuration file declares')
  list() {
    return { codebases: this.runtime.settings.codebases.map(codebaseViewOf) };
  }

  @Get('projects/:project/codebase')
  @Replies(200, projectCodebaseView, "The project's codebase, and where each feature stands in it")
  async show(@Param() { project }: ProjectParams) {
    return projectCodebaseOf(await this.reader.project(project), this.runtime.settings.codebases);
  }

  @Put('projects/:project/codebase')
  @Replies(200, accepted, 'Recorded. Naming the same codebase again has the agents read its newest commit')
  async choose(@By() caller: Caller, @Param() { project }: ProjectParams, @Body() body: ChosenCodebase) {
    const choice = await this.codebases.choice(body.codebase);
    return this.writer.change(caller, project, (state, person) => chooseCodebase(state, choice, person));
  }
}
