import { Readable } from 'node:stream';
import { Controller, Get, Param, Query, Res, StreamableFile } from '@nestjs/common';
import { ApiOkResponse, ApiTags } from '@nestjs/swagger';
import type { Response } from 'express';
import { strToU8, zipSync } from 'fflate';
import type { Project } from '#domain';
import {
  packName,
  PRINTED_PACK_POLICY,
  renderDeliveryPack,
  renderJiraCsv,
  renderKiro,
  renderPrintedPack,
  renderPrototype,
  renderSpecKit,
} from '#render';
import { requiredPrototype } from '../artifacts/artifact.views.js';
import { History } from '../events/history.js';
import { needed, OneOf } from '../http/fields.js';
import { ProjectParams } from '../http/params.js';
import { ProjectReader } from '../projects/project-reader.js';
import { FeatureChoice } from '../projects/project.dto.js';

const formats = ['markdown', 'html', 'prototype', 'speckit', 'kiro', 'jira', 'events'] as const;

/** A fixed local time, so that the same state gives the same bytes in any time zone. */
const mtime = new Date(2000, 0, 1);

/** The sandbox takes the page out of the app's origin. Without `allow-modals` a browser would not print it. */
const inlinePolicy = `${PRINTED_PACK_POLICY}; sandbox allow-modals; frame-ancestors 'none'`;

class ExportChoice extends FeatureChoice {
  @OneOf(formats, undefined, needed) format!: (typeof formats)[number];
  @OneOf(['true', 'false'], 'For html: show the page, to print it, in place of a download') inline?: string;
}

@ApiTags('exports')
@Controller('api/projects/:project')
export class ExportsController {
  constructor(
    private readonly reader: ProjectReader,
    private readonly history: History,
  ) {}

  @Get('export')
  @ApiOkResponse({
    description:
      'A file: a zip for markdown, speckit and kiro, a page for html and prototype, CSV for jira, JSON Lines for events',
  })
  async export(
    @Param() params: ProjectParams,
    @Query() { format, featureId, inline }: ExportChoice,
    @Res({ passthrough: true }) response: Response,
  ): Promise<StreamableFile> {
    const [project, feature] = await this.reader.feature(params.project, featureId);
    const isInline = format === 'html' && inline === 'true';
    if (isInline) response.set('Content-Security-Policy', inlinePolicy);

    const as = (ending: string, type: string) => ({
      type,
      disposition: `${isInline ? 'inline' : 'attachment'}; filename="${packName(feature)}${ending}"`,
    });
    const text = (ending: string, type: string, content: string) =>
      new StreamableFile(strToU8(content), as(ending, `${type}; charset=utf-8`));
    const zip = (ending: string, files: Record<string, string>) =>
      new StreamableFile(zipped(files), as(ending, 'application/zip'));

    switch (format) {
      case 'markdown':
        return zip('.zip', renderDeliveryPack(project, feature));
      case 'html':
        return text('.html', 'text/html', renderPrintedPack(project, feature));
      case 'prototype':
        return text('-prototype.html', 'text/html', renderPrototype(requiredPrototype(project, feature)));
      case 'speckit':
        return zip('-speckit.zip', renderSpecKit(project, feature));
      case 'kiro':
        return zip('-kiro.zip', renderKiro(project, feature));
      case 'jira':
        return text('-jira.csv', 'text/csv', renderJiraCsv(project, feature));
      case 'events':
        return new StreamableFile(Readable.from(this.lines(project)), as('.jsonl', 'application/x-ndjson'));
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
