import { randomUUID } from 'node:crypto';
import { Inject, Injectable } from '@nestjs/common';
import {
  asActiveAgent,
  type CommandEnvelope,
  type Context,
  type Decision,
  inOpenSession,
  type NewEvent,
  type Outcome,
  type Project,
  type ProjectEvent,
  type Seat,
  type Session,
} from '#domain';
import { LogUnavailable, projectSubject, Store } from '#log';
import { Schema } from '#projection';
import { causesIn } from './causes.js';
import { type JobSignal, SERVICE, type ServiceDefinition, type ServiceState } from './definition.js';
import { Runtime } from './runtime.js';

/** What the sender of a command is told, also when the log is away. */
export async function outcomeOf(command: Promise<Outcome>): Promise<Outcome> {
  try {
    const { id, refusal } = await command;
    return { id, refusal };
  } catch (error) {
    if (!(error instanceof LogUnavailable)) throw error;
    return { refusal: error.refusal };
  }
}

/** How a service reads projects and appends to them. */
@Injectable()
export class Projects<S extends ServiceState = ServiceState> {
  readonly store: Store<S, ProjectEvent>;
  readonly stopping = new AbortController();

  constructor(@Inject(SERVICE) { fold }: ServiceDefinition<S>, { log }: Runtime, schema: Schema) {
    this.store = new Store<S, ProjectEvent>(log, { ...fold, causesIn }, (subject) =>
      schema.loadSnapshot(subject),
    );
  }

  async read(projectId: string): Promise<S> {
    return (await this.store.read(projectSubject(projectId))).state;
  }

  /** For the service's own work. It waits for the log as long as the service runs, and returns the state after it. */
  commit(projectId: string, decide: (state: S) => NewEvent[], job?: JobSignal): Promise<S> {
    return this.store.insist(
      projectSubject(projectId),
      (state) => ({ events: decide(state) }),
      this.stopping.signal,
      job?.correlationId,
    );
  }

  /** For a person's command. It resolves when the commit is on disk. */
  toProject(
    { projectId, personId, requestKey, correlationId }: Omit<CommandEnvelope, 'sessionId'>,
    decide: (project: Project, person: Context) => Decision,
  ): Promise<Outcome> {
    const person: Context = { actor: { kind: 'user', id: personId }, newId: randomUUID };
    return outcomeOf(
      this.store.transact(
        projectSubject(projectId),
        ({ project }) => decide(project, person),
        requestKey,
        correlationId,
      ),
    );
  }

  toSession(
    command: CommandEnvelope,
    decide: (project: Project, session: Session, person: Context) => Decision,
  ) {
    return this.toProject(command, (project, person) =>
      inOpenSession(project, command.sessionId, (session) => decide(project, session, person)),
    );
  }

  toAgent(agent: string, command: CommandEnvelope, decide: (seat: Seat, person: Context) => Decision) {
    return this.toSession(command, (project, session, person) =>
      asActiveAgent(project, session, agent, (seat) => decide(seat, person)),
    );
  }
}
