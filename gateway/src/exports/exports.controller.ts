import { Readable } from 'node:stream';
import { Controller, Get, Param, Query, StreamableFile } from '@nestjs/common';
import { ApiOkResponse, ApiProperty, ApiTags } from '@nestjs/swagger';
import { IsIn } from 'class-validator';
import { strToU8, zipSync } from 'fflate';
import type { Project } from '#domain';
import { packDirectory, renderDeliveryPack, renderPrototype } from '#render';
import { requiredPrototype } from '../artifacts/artifact.views.js';
import { History } from '../events/history.js';
import { ProjectParams } from '../http/params.js';
import { ProjectReader } from '../projects/project-reader.js';
import { FeatureChoice } from '../projects/project.dto.js';

const formats = ['markdown', 'prototype', 'events'] as const;

/** A fixed local time, so that the same state gives the same bytes in any time zone. */
const mtime = new Date(2000, 0, 1);

class ExportChoice extends FeatureChoice {
  @ApiProperty({ enum: formats }) @IsIn(formats) format!: (typeof formats)[number];
}

@ApiTags('exports')
@Controller('api/projects/:project')
export class ExportsController {
  constructor(
    private readonly reader: ProjectReader,
    private readonly history: History,
  ) {}

  @Get('export')
  @ApiOkResponse({ description: 'A file: a zip for markdown, HTML for prototype, JSON Lines for events' })
  async export(
    @Param() params: ProjectParams,
    @Query() { format, featureId }: ExportChoice,
  ): Promise<StreamableFile> {
    const [project, feature] = await this.reader.feature(params.project, featureId);
    const name = packDirectory(feature).replace(/^.*\//, '');
    const as = (extension: string, type: string) => ({
      type,
      disposition: `attachment; filename="${name}.${extension}"`,
    });
    switch (format) {
      case 'markdown':
        return new StreamableFile(zipped(renderDeliveryPack(project, feature)), as('zip', 'application/zip'));
      case 'prototype':
        return new StreamableFile(
          strToU8(renderPrototype(requiredPrototype(project, feature))),
          as('html', 'text/html; charset=utf-8'),
        );
      case 'events':
        return new StreamableFile(Readable.from(this.lines(project)), as('jsonl', 'application/x-ndjson'));
    }
  }

  private async *lines({ id }: Project): AsyncGenerator<string> {
    for await (const event of this.history.after(id, 0)) yield `${JSON.stringify(event)}\n`;
  }
}

const zipped = (files: Record<string, string>) =>
  zipSync(Object.fromEntries(Object.entries(files).map(([name, content]) => [name, strToU8(content)])), {
    mtime,
  });
