import { z } from 'zod';
import type { Context } from '../decision.js';
import type { Actor } from '../events/catalogue.js';
import { failure, loopEvents } from '../events/conversation.js';

const findingCategories = [
  'broken_link',
  'missing_image',
  'alt_text',
  'title',
  'description',
  'accessibility',
] as const;

export const finding = z.object({
  /** From its category, page and subject, so that it is the same in every check. */
  id: z.string(),
  category: z.enum(findingCategories),
  page: z.string(),
  subject: z.string(),
  detail: z.string(),
});
export type Finding = z.infer<typeof finding>;

/** An image that waits in the object store. `file` is the name that it will have in the site's media folder. */
export const upload = z.object({ id: z.string(), file: z.string(), width: z.int(), height: z.int() });
export type Upload = z.infer<typeof upload>;

export const pickedElement = z.object({ selector: z.string(), html: z.string() });

const handedScreen = z.object({
  projectId: z.string(),
  handoffId: z.string(),
  name: z.string(),
  html: z.string(),
  annotations: z.array(z.string()),
  rules: z.array(z.object({ key: z.string(), title: z.string(), description: z.string() })),
});

const brief = z.object({
  kind: z.literal('brief'),
  page: z.string(),
  instructions: z.string(),
  draft: z.string().optional(),
  images: z.array(upload),
  videos: z.array(z.string()),
  element: pickedElement.optional(),
  findings: z.array(finding).optional(),
  screen: handedScreen.optional(),
});
export type Brief = z.infer<typeof brief>;

const entryValue = z.union([z.string(), z.number(), z.boolean(), z.array(z.string())]);

export const taskRequest = z.discriminatedUnion('kind', [
  brief,
  z.object({
    kind: z.literal('entry'),
    collection: z.string(),
    title: z.string(),
    values: z.record(z.string(), entryValue),
    images: z.array(upload),
  }),
  z.object({ kind: z.literal('revert'), taskId: z.string() }),
  z.object({ kind: z.literal('rebuild') }),
]);
export type TaskRequest = z.infer<typeof taskRequest>;

export const taskOrigins = ['person', 'console', 'qa', 'handoff', 'entry', 'undo', 'rebuild'] as const;

/** What shows a change: a page's path, and names in the object store. */
const evidence = {
  path: z.string(),
  diff: z.string().optional(),
  before: z.string().optional(),
  after: z.string().optional(),
};

/** Every event of a site, with its payload. Trees and commits are ids in the site's private repository. */
export const sitePayloadSchemas = {
  ...loopEvents,
  'task.queued': z.object({ origin: z.enum(taskOrigins), review: z.boolean(), request: taskRequest }),
  'task.started': z.object({}),
  /** The work starts from `tree`: the commit `base`, with what code adds, such as images. */
  'task.prepared': z.object({ base: z.string(), tree: z.string() }),
  'turn.started': z.object({ agent: z.string(), turnId: z.string() }),
  'task.edited': z.object({ tree: z.string() }),
  /** The summary is published in the changelog. The note is not. */
  'task.finished': z.object({ summary: z.string(), ownerNote: z.string().optional() }),
  /** The gate sent it back to the model. */
  'task.repair_asked': z.object({ note: z.string() }),
  'task.review_requested': z.object({
    ...evidence,
    revision: z.int(),
    tree: z.string(),
    branch: z.string().optional(),
  }),
  'task.revised': z.object({ instructions: z.string() }),
  'task.approved': z.object({ revision: z.int() }),
  /** Recorded before the branch is touched, so that after a crash the branch can be searched for it. */
  'task.committing': z.object({ commit: z.string() }),
  'task.committed': z.object({ commit: z.string(), pushed: z.boolean() }),
  'task.published': z.object(evidence),
  /** `commit` was made, and is not known to have been pushed. `keepsWork`: the change was not at fault. */
  'task.failed': failure.extend({
    keepsWork: z.boolean(),
    log: z.string().optional(),
    commit: z.string().optional(),
  }),
  'task.cancelled': z.object({}),
  'task.retried': z.object({ afresh: z.boolean() }),
  /** Its result has reached the session that handed it over. */
  'task.reported': z.object({}),
  'qa.requested': z.object({}),
  'qa.checked': z.object({ findings: z.array(finding), omitted: z.int(), failure: z.string().optional() }),
};

export type SiteEventType = keyof typeof sitePayloadSchemas;
export type SitePayload<T extends SiteEventType> = z.infer<(typeof sitePayloadSchemas)[T]>;

export type NewSiteEvent<T extends SiteEventType = SiteEventType> = {
  [K in T]: { id: string; taskId: string | null; type: K; actor: Actor; payload: SitePayload<K> };
}[T];

export type SiteEvent<T extends SiteEventType = SiteEventType> = NewSiteEvent<T> & {
  seq: number;
  siteId: string;
  createdAt: string;
};

export type SiteEventMaker = <T extends SiteEventType>(type: T, payload: SitePayload<T>) => NewSiteEvent<T>;

export const siteEvents =
  ({ actor, newId }: Context, taskId: string | null): SiteEventMaker =>
  (type, payload) => ({ id: newId(), taskId, type, actor, payload });
