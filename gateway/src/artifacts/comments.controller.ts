import { Body, Controller, Param, Post } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import { z } from 'zod';
import { commentOn, find, nothingToCommentOn, offerComment } from '#domain';
import { Runtime } from '#service';
import { By, type Caller } from '../access/caller.js';
import { Replies, view } from '../http/openapi.js';
import { ProjectParams } from '../http/params.js';
import { Problem } from '../http/problem.js';
import { ProjectReader } from '../projects/project-reader.js';
import { ProjectWriter } from '../projects/project-writer.js';
import { Services } from '../sessions/services.js';
import { NewComment } from './artifact.dto.js';

const receipt = view(
  'CommentReceipt',
  z.object({
    id: z.string().describe('Of the message, or of the handoff'),
    delivery: z.enum(['message', 'handoff']).describe('A handoff waits for a person to accept it'),
    agent: z.string(),
    sessionId: z.string(),
  }),
);

@ApiTags('artifacts')
@Controller('api/projects/:project')
export class CommentsController {
  constructor(
    private readonly reader: ProjectReader,
    private readonly writer: ProjectWriter,
    private readonly services: Services,
    private readonly runtime: Runtime,
  ) {}

  @Post('comments')
  @Replies(202, receipt, 'The comment on a story or a screen went to its agent, or waits in a handoff')
  async comment(
    @By() caller: Caller,
    @Param() { project }: ProjectParams,
    @Body() { about, text }: NewComment,
  ): Promise<z.infer<typeof receipt>> {
    const comment = commentOn(await this.reader.project(project), about, text);
    if (!comment) throw Problem.of(nothingToCommentOn);
    const { agent, sessionId: session } = comment;

    const { id = '' } = session
      ? await this.services.toAgent('message', caller, { project, session, agent }, { text: comment.text })
      : await this.writer.change(caller, project, (state, person) =>
          offerComment(state, comment, this.runtime.settings.roster, person),
        );

    // Told from the log, since a repeated request gets the outcome of its first time.
    const offer = find((await this.reader.project(project)).handoffs, id);
    return {
      id,
      agent,
      delivery: offer ? 'handoff' : 'message',
      sessionId: offer?.sessionId ?? session ?? '',
    };
  }
}
