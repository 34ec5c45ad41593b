import { randomUUID } from 'node:crypto';
import type { Setup, Turns } from '#agent';
import { isOnQueue, type NewSiteEvent, siteEvents, type Task, webDesigner } from '#domain';
import type { Runtime, Sites } from '#service';
import type { Site } from '#settings';
import { type Browser, objectName } from '#site';
import type { DesignerState } from '../memory.js';
import type { SiteEngine } from '../site-engine.js';

export interface Crew {
  runtime: Runtime;
  sites: Sites<DesignerState>;
  turns: Turns;
  setup: Setup;
  browser: Browser;
}

export const designer = { actor: { kind: 'agent', id: webDesigner.id }, newId: randomUUID } as const;

/** One stay of one task at the head of its queue. What it records lands only while that stay lasts. */
export class TaskRun {
  readonly event;
  readonly site: Site;
  /** From the start of a landing, unless the branch had moved. */
  isLanding = false;

  constructor(
    readonly crew: Crew,
    readonly engine: SiteEngine,
    private readonly queued: Task,
    public state: DesignerState,
    readonly signal: AbortSignal,
  ) {
    this.event = siteEvents(designer, queued.id);
    this.site = engine.site;
  }

  /** Undefined once it has ended, or was cancelled. */
  taskIn({ site }: DesignerState = this.state): Task | undefined {
    const task = site.tasks[this.queued.id];
    return task && isOnQueue(task) && task.queued.eventId === this.queued.queued.eventId ? task : undefined;
  }

  /** Returns whether the task goes on. */
  async record(...events: NewSiteEvent[]): Promise<boolean> {
    await this.commit((latest) => (this.taskIn(latest) ? events : []));
    return this.taskIn() !== undefined;
  }

  async commit(decide: (latest: DesignerState) => NewSiteEvent[]): Promise<DesignerState> {
    return (this.state = await this.crew.sites.commit(this.site.id, decide, this.signal));
  }

  /** Puts a file in the object store, and returns its name there. */
  async keep(extension: string, content: string | Buffer): Promise<string> {
    const file = `${randomUUID()}.${extension}`;
    await this.crew.runtime.objects.put(objectName(this.site.id, file), Buffer.from(content));
    return file;
  }

  async fetch(file: string): Promise<Buffer> {
    const bytes = await this.crew.runtime.objects.get(objectName(this.site.id, file));
    if (!bytes) throw new Error(`${file} is missing from the object store`);
    return bytes;
  }
}
