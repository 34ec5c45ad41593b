import { Controller, Get, Param, Query } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import { z } from 'zod';
import { actor } from '#domain';
import { Replies, view } from '../http/openapi.js';
import { ProjectReader } from '../projects/project-reader.js';
import { ItemParams, VersionPair } from './artifact.dto.js';
import { difference, partChange } from './difference.js';
import { artifactByKey, artifactTypes, Versions } from './versions.js';

const versionList = view(
  'VersionList',
  z.object({
    key: z.string(),
    type: z.enum(artifactTypes),
    title: z.string().optional(),
    versions: z.array(
      z.object({ version: z.int(), eventId: z.string(), createdAt: z.string(), actor, retired: z.boolean() }),
    ),
  }),
);

const comparison = view('Comparison', z.object({ from: z.int(), to: z.int(), changes: z.array(partChange) }));

@ApiTags('artifacts')
@Controller('api/projects/:project/artifacts/:key')
export class VersionsController {
  constructor(
    private readonly reader: ProjectReader,
    private readonly versions: Versions,
  ) {}

  @Get('versions')
  @Replies(200, versionList, 'Every version of an artifact, oldest first')
  async list(@Param() params: ItemParams): Promise<z.infer<typeof versionList>> {
    const project = await this.reader.project(params.project);
    const item = artifactByKey(project, params.key);
    const rows = await this.versions.of(project, item);
    return {
      key: item.key,
      type: item.type,
      title: 'title' in item ? item.title : undefined,
      versions: rows.map(({ version, eventId, createdAt, actorKind, actorId, retired }) => ({
        version,
        eventId,
        createdAt,
        actor: { kind: actorKind, id: actorId },
        retired,
      })),
    };
  }

  @Get('comparison')
  @Replies(200, comparison, 'What differs between two versions, word by word')
  async compare(
    @Param() params: ItemParams,
    @Query() pair: VersionPair,
  ): Promise<z.infer<typeof comparison>> {
    const project = await this.reader.project(params.project);
    const item = artifactByKey(project, params.key);
    const to = pair.to ?? item.version;
    const from = pair.from ?? to - 1;
    const after = await this.versions.at(project, item, to);
    const before = from === 0 ? undefined : await this.versions.at(project, item, from);
    return { from, to, changes: difference(before, after) };
  }
}
