import { Controller, Get, Param, Query } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import { featureOf, find, soleKey } from '#domain';
import { WholeInQuery } from '../http/fields.js';
import { Replies } from '../http/openapi.js';
import { DecisionParams, IdInProject } from '../http/params.js';
import { Problem } from '../http/problem.js';
import { ProjectReader } from '../projects/project-reader.js';
import { Differences, differenceView } from './differences.js';

class Offset {
  @WholeInQuery(0, 1_000_000, 'How many artifacts to pass over') offset?: number;
}

@ApiTags('change')
@Controller('api/projects/:project')
export class DifferencesController {
  constructor(
    private readonly reader: ProjectReader,
    private readonly differences: Differences,
  ) {}

  @Get('changes/:id/difference')
  @Replies(200, differenceView, 'One difference for the whole change: its causes, then all that was updated')
  async ofChange(@Param() params: IdInProject, @Query() { offset = 0 }: Offset) {
    const project = await this.reader.project(params.project);
    const change = find(project.changes, params.id);
    if (!change)
      throw new Problem(
        'change_not_found',
        'This project has no such change among its latest. Check its id.',
      );
    return this.differences.over(project, Object.entries(change.versions), offset);
  }

  @Get('sessions/:session/handoffs/:id/difference')
  @Replies(
    200,
    differenceView,
    'What this offer changes since the version that was last accepted for its agent',
  )
  async ofHandoff(@Param() params: DecisionParams, @Query() { offset = 0 }: Offset) {
    const [project] = await this.reader.session(params);
    const offer = find(project.handoffs, params.id);
    if (offer?.sessionId !== params.session)
      throw new Problem('handoff_not_found', 'This session has no such handoff. Check its id.');
    const accepted = Object.values(project.handoffs).findLast(
      ({ status, seq, featureId, toAgent, offered }) =>
        status === 'accepted' &&
        seq < offer.seq &&
        featureId === offer.featureId &&
        toAgent === offer.toAgent &&
        offered?.key === offer.offered?.key,
    );
    return this.differences.since(project, offer.offered, accepted?.offered?.version, offset);
  }

  @Get('sessions/:session/actions/:id/difference')
  @Replies(200, differenceView, 'What this plan changes since the one that was last approved')
  async ofPlan(@Param() params: DecisionParams, @Query() { offset = 0 }: Offset) {
    const [project, session] = await this.reader.session(params);
    const action = find(project.actions, params.id);
    if (action?.sessionId !== params.session)
      throw new Problem('action_not_found', 'This session has no such proposed action. Check its id.');
    const approved = Object.values(project.actions).findLast(
      ({ approval, featureId, planVersion }) =>
        approval && featureId === action.featureId && planVersion < action.planVersion,
    );
    const plan = { key: soleKey('plan', featureOf(project, session)), version: action.planVersion };
    return this.differences.since(project, plan, approved?.planVersion, offset);
  }
}
