import type { Provider, Type } from '@nestjs/common';
import type { EntityManager } from 'typeorm';
import {
  evolveSite,
  noProject,
  noSite,
  type Project,
  type ProjectEvent,
  type SiteEvent,
  type SiteState,
} from '#domain';
import type { Entry, Fold } from '#log';
import type { Tables } from '#projection';
import { evolveOnce } from './evolve-once.js';

/** What a service keeps of one project: the shared fold, and whatever it adds. */
export interface ServiceState {
  project: Project;
}

export const projectFold: Fold<ServiceState, ProjectEvent> = {
  initial: { project: noProject },
  evolve: ({ project }, events) => ({ project: evolveOnce(project, events) }),
};

export interface ServiceSiteState {
  site: SiteState;
}

export const siteFold: Fold<ServiceSiteState, SiteEvent> = {
  initial: { site: noSite },
  evolve: ({ site }, events) => ({ site: evolveSite(site, events) }),
};

/** Fires when the job is no longer owed, or the service is stopping. */
export type JobSignal = AbortSignal & {
  subject?: string;
  /** Of the request that led to the job. */
  correlationId?: string;
  /** A draining replica lets this finish, and fires the signal only then. */
  sparing?: <T>(work: () => Promise<T>) => Promise<T>;
};

export interface Job {
  /** Ends with an id of the event that made it owed, so that every replica gives it the same one. */
  id: string;
  run(signal: JobSignal): Promise<void>;
}

/** The work that the log says a service owes. */
export abstract class Duty<S extends ServiceState = ServiceState> {
  /** Whether this event can make it owe something. Other commits are not even loaded. */
  abstract concerns(event: ProjectEvent): boolean;
  abstract owed(state: S): Job[];
  owedToSite?(state: ServiceSiteState): Job[];
  /** For a service that owns something: resolves once this copy is the one that may work. */
  takeOver?(signal: AbortSignal): Promise<void>;
}

/** Rows for reading, beyond the snapshots that every service keeps. */
export interface ReadModel extends Tables {
  write(rows: EntityManager, entries: Entry<ProjectEvent>[], projects: Project[]): Promise<void>;
}

export interface ServiceDefinition<S extends ServiceState = ServiceState> {
  name: string;
  fold: Fold<S, ProjectEvent>;
  /** Only a service that has one follows sites. */
  siteFold?: Fold<ServiceSiteState, SiteEvent>;
  duty?: Type<Duty<S>>;
  readModel?: ReadModel;
  controllers?: Type[];
  providers?: Provider[];
}

export const SERVICE = Symbol('ServiceDefinition');
