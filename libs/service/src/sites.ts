import { randomUUID } from 'node:crypto';
import { Inject, Injectable } from '@nestjs/common';
import {
  type CommandEnvelope,
  type Context,
  type NewSiteEvent,
  type Outcome,
  type SiteDecision,
  type SiteEnvelope,
  type SiteEvent,
  type SiteState,
} from '#domain';
import { type Fold, siteSubject, Store } from '#log';
import { Schema } from '#projection';
import { causesIn } from './causes.js';
import {
  type JobSignal,
  SERVICE,
  type ServiceDefinition,
  type ServiceSiteState,
  siteFold,
} from './definition.js';
import { outcomeOf, Projects } from './projects.js';
import { Runtime } from './runtime.js';

/** How a service reads sites and appends to them. */
@Injectable()
export class Sites<S extends ServiceSiteState = ServiceSiteState> {
  readonly store: Store<S, SiteEvent>;

  constructor(
    @Inject(SERVICE) service: ServiceDefinition,
    { log }: Runtime,
    schema: Schema,
    private readonly projects: Projects,
  ) {
    const fold = (service.siteFold ?? siteFold) as Fold<S, SiteEvent>;
    this.store = new Store<S, SiteEvent>(log, { ...fold, causesIn }, (subject) =>
      schema.loadSnapshot(subject),
    );
  }

  async read(siteId: string): Promise<S> {
    return (await this.store.read(siteSubject(siteId))).state;
  }

  /** For the service's own work. It waits for the log as long as the service runs, and returns the state after it. */
  commit(siteId: string, decide: (state: S) => NewSiteEvent[], job?: JobSignal): Promise<S> {
    return this.store.insist(
      siteSubject(siteId),
      (state) => ({ events: decide(state) }),
      this.projects.stopping.signal,
      job?.correlationId,
    );
  }

  /** For a person's command. It resolves when the commit is on disk. */
  toSite(
    { siteId, personId, requestKey, correlationId }: SiteEnvelope & Pick<CommandEnvelope, 'correlationId'>,
    decide: (site: SiteState, person: Context) => SiteDecision,
  ): Promise<Outcome> {
    const person: Context = { actor: { kind: 'user', id: personId }, newId: randomUUID };
    return outcomeOf(
      this.store.transact(siteSubject(siteId), ({ site }) => decide(site, person), requestKey, correlationId),
    );
  }
}
