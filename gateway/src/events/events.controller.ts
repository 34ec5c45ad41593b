import { Controller, Get, Headers, Param, Query, Res } from '@nestjs/common';
import { ApiHeader, ApiOkResponse, ApiPropertyOptional, ApiTags } from '@nestjs/swagger';
import { IsIn } from 'class-validator';
import type { Response } from 'express';
import { limits, payloadSchemas } from '#domain';
import { Omittable, WholeInQuery } from '../http/fields.js';
import { contentOf, Replies } from '../http/openapi.js';
import { ProjectParams } from '../http/params.js';
import { Problem } from '../http/problem.js';
import { ProjectReader } from '../projects/project-reader.js';
import { eventPage, streamMessage } from './event.views.js';
import { History } from './history.js';
import { Streams } from './streams.js';

class After {
  @WholeInQuery(0, undefined, 'The last seq that the client has; by default 0') after = 0;

  @ApiPropertyOptional({
    type: String,
    description: 'An event type to leave out',
    example: 'transcript.appended',
  })
  @IsIn(Object.keys(payloadSchemas))
  @Omittable()
  omit?: string;
}

class Page extends After {
  @WholeInQuery(1, limits.eventsPerPage) limit: number = limits.eventsPerPage;
}

@ApiTags('events')
@Controller('api/projects/:project')
export class EventsController {
  constructor(
    private readonly reader: ProjectReader,
    private readonly history: History,
    private readonly streams: Streams,
  ) {}

  @Get('events')
  @Replies(200, eventPage, 'Events, oldest first')
  async page(@Param() params: ProjectParams, @Query() { after, limit, omit }: Page) {
    const { id, seq } = await this.reader.project(params.project);
    return { events: after >= seq ? [] : await this.history.page(id, after, limit, omit) };
  }

  @Get('stream')
  @ApiHeader({ name: 'Last-Event-ID', required: false, description: 'Takes the place of after' })
  @ApiOkResponse({
    description: 'Server-sent events: unnamed ones with their seq as id, and agent.delta with none',
    content: contentOf('text/event-stream', streamMessage),
  })
  async stream(
    @Param() params: ProjectParams,
    @Query() query: After,
    @Headers('Last-Event-ID') lastEventId: string | undefined,
    @Res() response: Response,
  ): Promise<void> {
    const { id, seq } = await this.reader.project(params.project);
    const after = lastEventId ? Number(lastEventId) : query.after;
    if (!Number.isInteger(after) || after < 0 || after > seq) {
      throw new Problem(
        'invalid_request',
        `Last-Event-ID, or after, must be a whole number from 0 to ${seq}, the project's last event.`,
      );
    }
    this.streams.open(id, after, response, query.omit);
  }
}
