import { type CanActivate, type ExecutionContext, Injectable } from '@nestjs/common';
import { Reflector } from '@nestjs/core';
import { parseCookie } from 'cookie';
import type { Request } from 'express';
import { Access } from '#access';
import { Runtime } from '#service';
import { Problem } from '../http/problem.js';
import type { SignedRequest } from './caller.js';

export const Public = Reflector.createDecorator<undefined, boolean>({ transform: () => true });

/** Cookies are shared by every port of a host, so two installs on one machine each need their own name. */
export const cookieName = (request: Request): string =>
  `mutirao_${/:(\d+)$/.exec(request.get('Host') ?? '')?.[1] ?? 'session'}`;
export const cookieOf = (request: Request): string | undefined =>
  parseCookie(request.get('Cookie') ?? '')[cookieName(request)];

/** Closed by default: a route is open only if it says so. */
@Injectable()
export class SignInGuard implements CanActivate {
  constructor(
    private readonly access: Access,
    private readonly reflector: Reflector,
    private readonly runtime: Runtime,
  ) {}

  async canActivate(context: ExecutionContext): Promise<boolean> {
    if (this.reflector.getAllAndOverride(Public, [context.getHandler(), context.getClass()])) return true;
    const request = context.switchToHttp().getRequest<SignedRequest>();
    const personId = await this.identify(request);
    if (personId === undefined) {
      throw new Problem(
        'unauthenticated',
        'Sign in with a link from "mutirao link", or send a bearer token from "mutirao token".',
      );
    }
    request.personId = personId;
    return true;
  }

  private async identify(request: Request): Promise<string | undefined> {
    const token = /^Bearer +(\S+)$/i.exec(request.get('Authorization') ?? '')?.[1];
    if (token !== undefined) return this.access.identify('token', token);

    const cookie = cookieOf(request);
    const personId = cookie && (await this.access.identify('cookie', cookie));
    if (personId && !['GET', 'HEAD'].includes(request.method)) this.requireOwnOrigin(request);
    return personId === '' ? undefined : personId;
  }

  /** SameSite ignores ports, and a neighbouring port may serve pages that a model wrote. */
  private requireOwnOrigin(request: Request): void {
    const own = [
      this.runtime.settings.publicUrl(request.socket.localPort),
      `http://${request.get('Host') ?? ''}`,
    ];
    if (!own.includes(request.get('Origin') ?? '')) {
      throw new Problem(
        'foreign_origin',
        "A write with a cookie must come from Mutirão's own pages. Scripts use a bearer token.",
      );
    }
  }
}
