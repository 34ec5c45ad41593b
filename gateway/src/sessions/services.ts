import { Injectable, type OnApplicationShutdown, type OnModuleInit } from '@nestjs/common';
import { ClientNats } from '@nestjs/microservices';
import { EmptyResponseException } from '@nestjs/microservices/errors/empty-response.exception.js';
import { catchError, EMPTY, firstValueFrom, interval, merge, mergeMap, timeout } from 'rxjs';
import {
  type AcceptanceCommands,
  type AgentCommands,
  agentNotFound,
  type Commands,
  commandSubject,
  type Outcome,
  roleOf,
  type SiteCommands,
  webDesigner,
} from '#domain';
import { Runtime } from '#service';
import type { Caller } from '../access/caller.js';
import type { AgentParams, SessionParams } from '../http/params.js';
import { Problem, replyOf } from '../http/problem.js';
import { checkedProjectId } from '../projects/project-reader.js';

/** Longer than a service keeps trying to append, so that its own answer comes first. */
const replyTimeoutMs = 15_000;
const resendEveryMs = 2_000;

/** Carries people's commands to the services, by request and reply. */
@Injectable()
export class Services implements OnModuleInit, OnApplicationShutdown {
  private readonly client: ClientNats;
  private readonly roster: string[];

  constructor({ bus, settings }: Runtime) {
    this.client = new ClientNats(bus.options);
    this.roster = settings.roster.filter(roleOf);
  }

  async onModuleInit(): Promise<void> {
    await this.client.connect();
  }

  async onApplicationShutdown(): Promise<void> {
    await this.client.close();
  }

  toAgent<Name extends keyof AgentCommands>(
    name: Name,
    caller: Caller,
    params: AgentParams,
    fields: AgentCommands[Name],
  ) {
    if (!this.roster.includes(params.agent)) throw Problem.of(agentNotFound(params.agent, this.roster));
    return this.send(params.agent, name, caller, params, fields);
  }

  toAcceptance<Name extends keyof AcceptanceCommands>(
    name: Name,
    caller: Caller,
    params: SessionParams,
    fields: AcceptanceCommands[Name],
  ) {
    return this.send('acceptance', name, caller, params, fields);
  }

  toSite<Name extends keyof SiteCommands>(
    name: Name,
    caller: Caller,
    siteId: string,
    fields: SiteCommands[Name],
  ) {
    return this.request(webDesigner.id, name, { ...fields, ...caller, siteId });
  }

  private send(service: string, name: keyof Commands, caller: Caller, params: SessionParams, fields: object) {
    return this.request(service, name, {
      ...fields,
      ...caller,
      projectId: checkedProjectId(params.project),
      sessionId: params.session,
    });
  }

  private async request(
    service: string,
    name: keyof Commands | keyof SiteCommands,
    command: Caller & Record<string, unknown>,
  ) {
    const send = () => this.client.send<Outcome>(commandSubject(service, name), command);
    // The replica that got it may have died. With a key it takes effect once, so another can be asked too.
    const resent = interval(resendEveryMs).pipe(mergeMap(() => send().pipe(catchError(() => EMPTY))));
    const reply = (command.requestKey ? merge(send(), resent) : send()).pipe(timeout(replyTimeoutMs));
    return replyOf(
      await firstValueFrom(reply).catch((error: unknown) => Promise.reject(problemOf(service, error))),
    );
  }
}

function problemOf(service: string, error: unknown): Problem {
  if (error instanceof EmptyResponseException) {
    return new Problem(
      'service_unavailable',
      `${service} is not running, so nothing was recorded. Start it, then try again.`,
    );
  }
  // A handler that threw is reported as a plain object with this status.
  const { status, message = '' } = error as { status?: string; message?: string };
  return status === 'error'
    ? new Problem('internal_error', message)
    : new Problem(
        'outcome_unknown',
        `${service} did not answer. Repeat the request with the same Idempotency-Key.`,
      );
}
