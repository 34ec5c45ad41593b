import { Controller, Get, Injectable } from '@nestjs/common';
import { ApiExcludeEndpoint, ApiTags, type OpenAPIObject } from '@nestjs/swagger';
import { z } from 'zod';
import { gates, implicitHandoff, roles, webDesigner } from '#domain';
import { Runtime } from '#service';
import { Public } from '../access/sign-in.guard.js';
import { Replies, view } from '../http/openapi.js';
import { Problem } from '../http/problem.js';
import { keyedServer } from './model-key.controller.js';

const team = view(
  'Team',
  z.object({
    modelConfigured: z.boolean(),
    takesModelKey: z.boolean().describe('Whether PUT /api/model-key can be used'),
    agents: z.array(
      z.object({ id: z.string(), name: z.string(), job: z.string(), cap: z.int(), model: z.string() }),
    ),
    offers: z.array(
      z.object({ fromAgent: z.string(), toAgent: z.string(), artifact: z.string(), implicit: z.boolean() }),
    ),
    gates: z.array(
      z.object({ id: z.string(), severity: z.enum(['warning', 'blocking']), description: z.string() }),
    ),
  }),
);

/** Filled in once the application exists, which the document is made from. */
@Injectable()
export class ApiDescription {
  get?: () => OpenAPIObject;
}

@ApiTags('system')
@Controller()
export class SystemController {
  constructor(
    private readonly runtime: Runtime,
    private readonly description: ApiDescription,
  ) {}

  @Get('healthz')
  @Public()
  @ApiExcludeEndpoint()
  alive() {
    return { status: 'alive' };
  }

  @Get('readyz')
  @Public()
  @ApiExcludeEndpoint()
  async ready() {
    const awaited = await this.runtime.notReady();
    if (awaited.length > 0) throw new Problem('not_ready', `Waiting for ${awaited.join(', ')}.`);
    return { status: 'ready' };
  }

  @Get('api/openapi.json')
  @ApiExcludeEndpoint()
  openApi() {
    return this.description.get?.();
  }

  @Get('api/team')
  @Replies(200, team, 'The roster, who offers what to whom, and the gates')
  team(): z.infer<typeof team> {
    const { roster, modelOf } = this.runtime.settings;
    const designer = { ...webDesigner, offers: { artifact: 'page', to: [webDesigner.reviewedBy] } };
    const members = [...Object.entries(roles), [designer.id, designer] as const].filter(([id]) =>
      roster.includes(id),
    );
    return {
      modelConfigured: this.runtime.modelServer !== undefined,
      takesModelKey: keyedServer(this.runtime) !== undefined,
      agents: members.map(([id, { name, job, cap }]) => ({ id, name, job, cap, model: modelOf(id).model })),
      offers: members.flatMap(
        ([fromAgent, { offers }]) =>
          offers?.to.map((toAgent) => ({
            fromAgent,
            toAgent,
            artifact: offers.artifact,
            implicit: fromAgent === implicitHandoff.fromAgent && toAgent === implicitHandoff.toAgent,
          })) ?? [],
      ),
      gates: [...gates],
    };
  }
}
