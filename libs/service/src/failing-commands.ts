import { type ArgumentsHost, Catch, Logger, type RpcExceptionFilter } from '@nestjs/common';
import { type Observable, throwError } from 'rxjs';
import type { CommandEnvelope } from '#domain';
import { UnreadableCommit } from '#log';
import type { Runtime } from './runtime.js';

/** A command that throws fails alone, and its sender is told where to find the cause. */
@Catch()
export class FailingCommands implements RpcExceptionFilter {
  constructor(
    private readonly service: string,
    private readonly runtime: Runtime,
  ) {}

  catch(error: unknown, host: ArgumentsHost): Observable<never> {
    const { service } = this;
    const correlationId = host.switchToRpc().getData<CommandEnvelope | undefined>()?.correlationId;
    this.runtime.metrics.failures.inc({ service, of: 'command' });
    new Logger(service).error(error, { correlationId });
    const message =
      error instanceof UnreadableCommit
        ? error.message
        : `${service} failed. Its log has the cause, under this request's X-Request-Id; please report it.`;
    return throwError(() => ({ status: 'error', message }));
  }
}
