import { Controller } from '@nestjs/common';
import { MessagePattern } from '@nestjs/microservices';
import {
  approveTask,
  cancelTask,
  commandSubject,
  type Context,
  dispatchFindings,
  find,
  listed,
  type Outcome,
  queueTask,
  refuse,
  retryTask,
  revertTask,
  reviseTask,
  type SiteCommand,
  type SiteCommands,
  type SiteDecision,
  type SiteEnvelope,
  siteEvents,
  siteNotFound,
  type SiteState,
  upload,
  type Upload,
  webDesigner,
} from '#domain';
import { exampleBriefs } from '#example';
import { outcomeOf, Runtime, Sites } from '#service';
import type { Site } from '#settings';
import { objectName } from '#site';
import { readEntry } from './entries.js';

const On = (name: keyof SiteCommands) => MessagePattern(commandSubject(webDesigner.id, name));

type Decide = (state: SiteState, person: Context) => SiteDecision;

const offScript = refuse(
  'scripted_example',
  'The example site replays a script, so it takes only its suggested briefs. Add your own site with "mutirao site add".',
);

@Controller()
export class SitesController {
  constructor(
    private readonly sites: Sites,
    private readonly runtime: Runtime,
  ) {}

  @On('brief')
  brief(command: SiteCommand<'brief'>): Promise<Outcome> {
    return this.queueBrief(command, 'person');
  }

  @On('console')
  console(command: SiteCommand<'console'>): Promise<Outcome> {
    return this.queueBrief(command, 'console');
  }

  @On('entry')
  entry(command: SiteCommand<'entry'>): Promise<Outcome> {
    return this.decide(command, async (site) => {
      const collection = find(site.collections, command.collection);
      const names = listed(Object.keys(site.collections));
      if (!collection)
        return () => refuse('collection_not_found', `This site has no such collection. It has ${names}.`);
      const entry = readEntry(collection, command.values);
      if ('problem' in entry) return () => refuse('invalid_entry', entry.problem);

      const { title, values, imageIds } = entry;
      return this.withUploads(site, imageIds, (images) => (state, person) => {
        const request = { kind: 'entry' as const, collection: command.collection, title, values, images };
        return queueTask(state, { origin: 'entry', review: site.mode === 'review', request }, person);
      });
    });
  }

  @On('rebuild')
  rebuild(command: SiteEnvelope): Promise<Outcome> {
    return this.decide(
      command,
      () => (state, person) =>
        queueTask(state, { origin: 'rebuild', review: false, request: { kind: 'rebuild' } }, person),
    );
  }

  @On('cancel-task')
  cancel(command: SiteCommand<'cancel-task'>): Promise<Outcome> {
    return this.decide(command, () => (state, person) => cancelTask(state, command.taskId, person));
  }

  @On('retry-task')
  retry(command: SiteCommand<'retry-task'>): Promise<Outcome> {
    return this.decide(command, () => (state, person) => retryTask(state, command.taskId, person));
  }

  @On('revert-task')
  revert(command: SiteCommand<'revert-task'>): Promise<Outcome> {
    return this.decide(command, () => (state, person) => revertTask(state, command.taskId, person));
  }

  @On('approve-task')
  approve(command: SiteCommand<'approve-task'>): Promise<Outcome> {
    return this.decide(
      command,
      () => (state, person) => approveTask(state, command.taskId, command.revision, person),
    );
  }

  @On('revise-task')
  revise(command: SiteCommand<'revise-task'>): Promise<Outcome> {
    return this.decide(
      command,
      (site) => (state, person) =>
        site.scripted ? offScript : reviseTask(state, command.taskId, command.instructions, person),
    );
  }

  @On('check')
  check(command: SiteEnvelope): Promise<Outcome> {
    return this.decide(command, () => (_, person) => ({
      events: [siteEvents(person, null)('qa.requested', {})],
    }));
  }

  @On('dispatch')
  dispatch(command: SiteCommand<'dispatch'>): Promise<Outcome> {
    const { findings, instructions } = command;
    return this.decide(
      command,
      (site) => (state, person) =>
        site.scripted
          ? offScript
          : dispatchFindings(state, findings, instructions, site.mode === 'review', person),
    );
  }

  private queueBrief(
    command: SiteCommand<'brief'> & SiteCommand<'console'>,
    origin: 'person' | 'console',
  ): Promise<Outcome> {
    const { page, instructions, draft, element, images: ids = [], videos = [] } = command;
    return this.decide(command, (site) => {
      const isScriptLine =
        exampleBriefs.some((line) => line.instructions === instructions) &&
        !draft &&
        ids.length + videos.length === 0;
      if (site.scripted && !isScriptLine) return () => offScript;
      return this.withUploads(site, ids, (images) => (state, person) => {
        const request = { kind: 'brief' as const, page, instructions, draft, images, videos, element };
        return queueTask(
          state,
          { origin, review: origin === 'console' || site.mode === 'review', request },
          person,
        );
      });
    });
  }

  private async withUploads(
    site: Site,
    ids: string[],
    decideWith: (images: Upload[]) => Decide,
  ): Promise<Decide> {
    const images: Upload[] = [];
    for (const id of new Set(ids)) {
      const metadata = /^[\w.-]+$/.test(id)
        ? await this.runtime.objects.metadataOf(objectName(site.id, id))
        : undefined;
      if (!metadata?.upload)
        return () => refuse('image_not_found', `There is no image "${id}". Upload it to this site first.`);
      images.push(upload.parse(JSON.parse(metadata.upload)));
    }
    return decideWith(images);
  }

  /** `prepare` may read the object store; what it returns is pure, and may run more than once. */
  private decide(command: SiteEnvelope, prepare: (site: Site) => Decide | Promise<Decide>): Promise<Outcome> {
    const { sites } = this.runtime.settings;
    const site = sites.find(({ id }) => id === command.siteId);
    if (!site) return outcomeOf(Promise.resolve(siteNotFound(sites.map(({ id }) => id))));
    return outcomeOf(Promise.resolve(prepare(site)).then((decide) => this.sites.toSite(command, decide)));
  }
}
