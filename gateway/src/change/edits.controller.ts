import { randomUUID } from 'node:crypto';
import { Body, Controller, Param, Patch, Post } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import { z } from 'zod';
import {
  type Context,
  type Decision,
  editRule,
  editStory,
  type Item,
  itemOf,
  type Project,
  supposing,
  unchangeableExample,
} from '#domain';
import { By, type Caller } from '../access/caller.js';
import { ItemParams } from '../artifacts/artifact.dto.js';
import { Versions } from '../artifacts/versions.js';
import { Replies, view } from '../http/openapi.js';
import { replyOf } from '../http/problem.js';
import { ProjectReader } from '../projects/project-reader.js';
import { ProjectWriter } from '../projects/project-writer.js';
import { RuleChange, StoryChange } from './edit.dto.js';
import { impactOf, impactView } from './trace.views.js';

const edited = view('Edited', z.object({ key: z.string(), version: z.int() }));
const saved = 'The edit is recorded as a new version, unless it changed nothing';
const previewed = 'What this edit would newly touch, in every feature. Nothing is recorded';

type Decide = (project: Project, person: Context) => Decision;

@ApiTags('change')
@Controller('api/projects/:project')
export class EditsController {
  constructor(
    private readonly reader: ProjectReader,
    private readonly writer: ProjectWriter,
    private readonly versions: Versions,
  ) {}

  @Patch('rules/:key')
  @Replies(200, edited, saved)
  async saveRule(@By() caller: Caller, @Param() params: ItemParams, @Body() body: RuleChange) {
    return this.save(caller, params, body, await this.ruleEdit(params, body));
  }

  @Patch('stories/:key')
  @Replies(200, edited, saved)
  async saveStory(@By() caller: Caller, @Param() params: ItemParams, @Body() body: StoryChange) {
    return this.save(caller, params, body, await this.storyEdit(params, body));
  }

  @Post('rules/:key/preview')
  @Replies(200, impactView, previewed)
  async previewRule(@By() caller: Caller, @Param() params: ItemParams, @Body() body: RuleChange) {
    return this.preview(caller, params, await this.ruleEdit(params, body));
  }

  @Post('stories/:key/preview')
  @Replies(200, impactView, previewed)
  async previewStory(@By() caller: Caller, @Param() params: ItemParams, @Body() body: StoryChange) {
    return this.preview(caller, params, await this.storyEdit(params, body));
  }

  private async ruleEdit(params: ItemParams, { restoreVersion, ...edit }: RuleChange): Promise<Decide> {
    const restored = await this.earlier('rule', params, restoreVersion);
    return (project, person) => editRule(project, params.key, { ...edit, restored }, person);
  }

  private async storyEdit(params: ItemParams, { restoreVersion, ...edit }: StoryChange): Promise<Decide> {
    const restored = await this.earlier('story', params, restoreVersion);
    return (project, person) => editStory(project, params.key, { ...edit, restored }, person);
  }

  private async earlier<T extends 'rule' | 'story'>(
    type: T,
    params: ItemParams,
    version: number | undefined,
  ) {
    if (version === undefined) return undefined;
    const project = await this.reader.project(params.project);
    const item = itemOf(project, type, params.key);
    return item && ((await this.versions.at(project, item as Item, version)) as Item & Item<T>);
  }

  private async save(
    caller: Caller,
    { project, key }: ItemParams,
    { baseVersion }: { baseVersion: number },
    decide: Decide,
  ) {
    const { id } = await this.writer.change(caller, project, (state, person) =>
      state.script ? unchangeableExample : decide(state, person),
    );
    return { key, version: id === undefined ? baseVersion : baseVersion + 1 };
  }

  private async preview({ personId }: Caller, params: ItemParams, decide: Decide) {
    const project = await this.reader.project(params.project);
    const decision = decide(project, { actor: { kind: 'user', id: personId }, newId: randomUUID });
    replyOf(decision);
    return impactOf(project, supposing(project, decision.events));
  }
}
