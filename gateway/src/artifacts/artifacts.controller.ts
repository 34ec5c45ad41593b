import { Controller, Get, Param, Query, Res } from '@nestjs/common';
import { ApiOkResponse, ApiTags } from '@nestjs/swagger';
import type { Response } from 'express';
import { soleItem } from '#domain';
import { PROTOTYPE_POLICY, renderPrototype } from '#render';
import { Runtime } from '#service';
import { Replies } from '../http/openapi.js';
import { ProjectParams } from '../http/params.js';
import { ProjectReader } from '../projects/project-reader.js';
import { FeatureChoice } from '../projects/project.dto.js';
import { PrototypeChoice } from './artifact.dto.js';
import { artifactsOf, artifactsView, requiredPrototype } from './artifact.views.js';
import { Versions } from './versions.js';

/**
 * The page keeps its origin so that the app can follow and pick the screen shown. That gives a screen nothing:
 * the sandbox and the policy each forbid every script and form, even when the page is opened by itself.
 */
const framedPolicy = `${PROTOTYPE_POLICY}; sandbox allow-same-origin; frame-ancestors 'self'`;

@ApiTags('artifacts')
@Controller('api/projects/:project')
export class ArtifactsController {
  constructor(
    private readonly reader: ProjectReader,
    private readonly versions: Versions,
    private readonly runtime: Runtime,
  ) {}

  @Get('artifacts')
  @Replies(200, artifactsView, 'The current version of all that a feature works with')
  async artifacts(@Param() { project }: ProjectParams, @Query() { featureId }: FeatureChoice) {
    return artifactsOf(this.runtime, ...(await this.reader.feature(project, featureId)));
  }

  @Get('prototype')
  @ApiOkResponse({ description: 'The screens as one HTML page for a frame. Its fragment picks the screen' })
  async prototype(
    @Param() params: ProjectParams,
    @Query() { featureId, version }: PrototypeChoice,
    @Res() response: Response,
  ): Promise<void> {
    const [project, feature] = await this.reader.feature(params.project, featureId);
    const current = soleItem(project, feature, 'prototype');
    const chosen = current && (await this.versions.at(project, current, version ?? current.version));
    const page = renderPrototype(requiredPrototype(project, feature, chosen), { frame: false });
    response
      .set({ 'Content-Security-Policy': framedPolicy, 'X-Frame-Options': 'SAMEORIGIN' })
      .type('html')
      .send(page);
  }
}
