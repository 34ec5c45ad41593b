import { parseCookie } from 'cookie';
import type { CookieOptions, Request, Response } from 'express';
import { lifetimeMs, type Pass } from '#access';
import type { Settings } from '#settings';
import { consoleCookie } from '#site';

const cookiesOf = (request: Request) => parseCookie(request.get('Cookie') ?? '');

/** Cookies are shared by every port of a host, so two installs on one machine each need their own name. */
const cookieName = (request: Request) =>
  `mutirao_${/:(\d+)$/.exec(request.get('Host') ?? '')?.[1] ?? 'session'}`;

export const cookieOf = (request: Request): string | undefined => cookiesOf(request)[cookieName(request)];
export const bearerOf = (request: Request): string | undefined =>
  /^Bearer +(\S+)$/i.exec(request.get('Authorization') ?? '')?.[1];

/** The browser's two cookies: its secret, and the mark by which live sites offer the console. */
export class Cookies {
  private readonly secret: CookieOptions;
  private readonly console: CookieOptions;

  constructor(settings: Settings) {
    const secure = settings.publicUrl().startsWith('https:');
    this.secret = { httpOnly: true, sameSite: 'strict', path: '/api', secure, maxAge: lifetimeMs.cookie };
    this.console = { ...this.secret, sameSite: 'lax', path: '/' };
  }

  signIn(request: Request, response: Response, secret: string, pass: Pass): void {
    response.cookie(cookieName(request), secret, this.secret);
    this.markForConsole(request, response, pass);
  }

  /** Only someone who may edit a site is offered the console. */
  markForConsole(request: Request, response: Response, { role, grants }: Pass): void {
    const gateway = `${this.secret.secure ? 'https' : 'http'}://${request.get('Host') ?? ''}`;
    if (role !== 'viewer' && (grants.everything || grants.sites.length > 0))
      response.cookie(consoleCookie, gateway, this.console);
    else if (cookiesOf(request)[consoleCookie] === gateway) response.clearCookie(consoleCookie, this.console);
  }

  signOut(request: Request, response: Response): void {
    response.clearCookie(cookieName(request), this.secret).clearCookie(consoleCookie, this.console);
  }
}
