import { STATUS_CODES } from 'node:http';
import { type ArgumentsHost, Catch, type ExceptionFilter, HttpException, Logger } from '@nestjs/common';
import type { Request, Response } from 'express';
import { limits, type Outcome, type RefusalCode } from '#domain';
import { LogUnavailable, UnreadableCommit } from '#log';
import { correlationIdOf } from './requests.js';

const statusOfRefusal: Record<RefusalCode, number> = {
  invalid_answers: 400,
  invalid_entry: 400,
  invalid_edit: 400,
  message_too_long: 400,
  incomplete_offer: 400,
  not_offered: 400,
  not_pending: 400,
  invalid_link: 401,
  agent_not_active: 403,
  forbidden: 403,
  project_not_found: 404,
  feature_not_found: 404,
  session_not_found: 404,
  agent_not_found: 404,
  handoff_not_found: 404,
  action_not_found: 404,
  artifact_not_found: 404,
  form_not_found: 404,
  site_not_found: 404,
  task_not_found: 404,
  image_not_found: 404,
  finding_not_found: 404,
  collection_not_found: 404,
  change_not_found: 404,
  codebase_not_found: 404,
  question_not_found: 404,
  person_not_found: 404,
  token_not_found: 404,
  invitation_not_found: 404,
  nothing_to_apply: 409,
  change_in_progress: 409,
  no_approved_plan: 409,
  claim_lost: 409,
  last_owner: 409,
  too_many_tokens: 409,
  session_closed: 409,
  wrong_status: 409,
  stale_version: 409,
  agent_not_on_roster: 409,
  already_answered: 409,
  nothing_to_retry: 409,
  turn_in_progress: 409,
  already_ready: 409,
  stale_plan: 409,
  scripted_example: 409,
  no_business_rule: 422,
  idempotency_key_reused: 422,
  queue_full: 429,
  site_busy: 429,
  log_unavailable: 503,
};

const statuses = {
  ...statusOfRefusal,
  invalid_request: 400,
  invalid_json: 400,
  unauthenticated: 401,
  foreign_origin: 403,
  unknown_host: 403,
  route_not_found: 404,
  key_set_elsewhere: 409,
  body_too_large: 413,
  image_too_large: 413,
  not_an_image: 415,
  key_not_working: 422,
  invalid_tokens: 422,
  invalid_document: 422,
  rate_limited: 429,
  internal_error: 500,
  service_unavailable: 503,
  codebase_unreachable: 503,
  not_ready: 503,
  outcome_unknown: 504,
};

export const problemCodes = Object.keys(statuses) as (keyof typeof statuses)[];

export class Problem extends Error {
  constructor(
    readonly code: keyof typeof statuses,
    detail: string,
  ) {
    super(detail);
  }

  static of({ refusal }: Outcome): Problem {
    return new Problem(refusal?.code ?? 'internal_error', refusal?.detail ?? '');
  }
}

/** The reply to a command, or its refusal as a problem. */
export function replyOf(outcome: Outcome): { id?: string } {
  if (outcome.refusal) throw Problem.of(outcome);
  return { id: outcome.id };
}

@Catch()
export class ProblemFilter implements ExceptionFilter {
  private readonly logger = new Logger('gateway');

  catch(error: unknown, host: ArgumentsHost): void {
    const http = host.switchToHttp();
    const response = http.getResponse<Response>();
    const { code, message: detail } = this.problemOf(error, http.getRequest<Request>());
    if (response.headersSent) {
      response.destroy();
      return;
    }
    const status = statuses[code];
    if (status === 401) response.setHeader('WWW-Authenticate', 'Bearer');
    response
      .status(status)
      .type('application/problem+json')
      .json({ title: STATUS_CODES[status], status, code, detail });
  }

  private problemOf(error: unknown, request: Request): Problem {
    const { method, path } = request;
    if (error instanceof Problem) return error;
    if (error instanceof LogUnavailable) return Problem.of({ refusal: error.refusal });

    // Express and its body parser put a status on what they refuse.
    const { status = 500, message } = error as { status?: number; message: string };
    const given = error instanceof HttpException ? error.getStatus() : status;
    if (given === 404)
      return new Problem('route_not_found', `There is no ${method} ${path}. See /api/openapi.json.`);
    if (given === 413)
      return new Problem(
        'body_too_large',
        `A body may hold 1 MB (${limits.jsonBodyBytes} bytes). Send less.`,
      );
    if (given < 500) return new Problem('invalid_request', `The request cannot be read: ${message}.`);

    this.logger.error(error, { correlationId: correlationIdOf(request) });
    if (error instanceof UnreadableCommit) return new Problem('internal_error', error.message);
    return new Problem(
      'internal_error',
      "Mutirão itself failed. The gateway's log has the cause; please report it.",
    );
  }
}
