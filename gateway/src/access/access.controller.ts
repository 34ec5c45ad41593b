import { Controller, Get, Head, Post, Query, Req, Res } from '@nestjs/common';
import { ApiExcludeEndpoint, ApiTags } from '@nestjs/swagger';
import type { CookieOptions, Request, Response } from 'express';
import { z } from 'zod';
import { Access, lifetimeMs } from '#access';
import { Runtime } from '#service';
import { consoleCookie } from '#site';
import { accepted, Replies, view } from '../http/openapi.js';
import { replyOf } from '../http/problem.js';
import { asksForPage } from '../web/web-client.js';
import { By, type Caller } from './caller.js';
import { cookieName, cookieOf, Public } from './sign-in.guard.js';

const me = view('Me', z.object({ id: z.string() }));

@ApiTags('access')
@Controller()
export class AccessController {
  private readonly cookie: CookieOptions;
  private readonly consoleCookie: CookieOptions;

  constructor(
    private readonly access: Access,
    { settings }: Runtime,
  ) {
    this.cookie = {
      httpOnly: true,
      sameSite: 'strict',
      path: '/api',
      secure: settings.publicUrl().startsWith('https:'),
    };
    this.consoleCookie = { ...this.cookie, sameSite: 'lax', path: '/' };
  }

  /** A link checker's HEAD must not use the link up. */
  @Head('sign-in')
  @Public()
  @ApiExcludeEndpoint()
  peek(): undefined {
    return undefined;
  }

  @Get('sign-in')
  @Public()
  @ApiExcludeEndpoint()
  async signIn(
    @Query('token') token: unknown,
    @Req() request: Request,
    @Res() response: Response,
  ): Promise<void> {
    const { cookie, refusal } = await this.access.redeem(String(token));
    if (refusal?.code === 'invalid_link' && asksForPage(request)) {
      response.redirect(303, '/link-expired');
      return;
    }
    replyOf({ refusal });
    const gateway = `${this.cookie.secure ? 'https' : 'http'}://${request.get('Host') ?? ''}`;
    response
      .cookie(cookieName(request), cookie, { ...this.cookie, maxAge: lifetimeMs.cookie })
      .cookie(consoleCookie, gateway, { ...this.consoleCookie, maxAge: lifetimeMs.cookie })
      .redirect(303, '/');
  }

  @Get('api/me')
  @Replies(200, me, 'The person who is signed in')
  me(@By() { personId }: Caller): z.infer<typeof me> {
    return { id: personId };
  }

  @Post('api/sign-out')
  @Replies(200, accepted, "The browser's cookie is withdrawn")
  async signOut(@Req() request: Request, @Res({ passthrough: true }) response: Response): Promise<object> {
    await this.access.withdraw(cookieOf(request) ?? '');
    response.clearCookie(cookieName(request), this.cookie).clearCookie(consoleCookie, this.consoleCookie);
    return {};
  }
}
