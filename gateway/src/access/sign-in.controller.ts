import { Controller, Get, Head, Header, HttpCode, Post, Query, Req, Res } from '@nestjs/common';
import { ApiExcludeController } from '@nestjs/swagger';
import type { Request, Response } from 'express';
import { Access, type CredentialKind, hashOf, invalidLink, liveCredential, nameOf, redeem } from '#access';
import { Runtime } from '#service';
import { Problem, replyOf } from '../http/problem.js';
import { asksForPage } from '../web/web-client.js';
import { Attempts } from './attempts.js';
import { bearerOf, Cookies } from './secrets.js';
import { perMinute, Public } from './sign-in.guard.js';

const sent: CredentialKind[] = ['invitation', 'sent-link'];

/** The secret is in the fragment, which reaches no server, so a chat program's preview cannot use it. */
export const joinLink = ({ settings }: Runtime, { socket }: Request, secret?: string) =>
  secret && `${settings.publicUrl(socket.localPort)}/join#${secret}`;

/** Trades links for cookies. The page at `/join` sends its secret as a bearer, which no other site's form can. */
@ApiExcludeController()
@Public()
@Controller('sign-in')
export class SignInController {
  private readonly attempts: Attempts;
  private readonly cookies: Cookies;

  constructor(
    private readonly access: Access,
    private readonly runtime: Runtime,
  ) {
    this.attempts = new Attempts(access, perMinute.failedSignIns, 'failed sign-ins');
    this.cookies = new Cookies(runtime.settings);
  }

  /** A link checker's HEAD must not use the link up. */
  @Head()
  peek(): undefined {
    return undefined;
  }

  @Get()
  async open(@Query('token') token: unknown, @Req() request: Request, @Res() response: Response) {
    try {
      await this.signIn(['link'], String(token), request, response);
      response.redirect(303, '/');
    } catch (error) {
      if (!(error instanceof Problem && error.code === 'invalid_link' && asksForPage(request))) throw error;
      response.redirect(303, '/link-expired');
    }
  }

  @Get('link')
  @Header('Cache-Control', 'no-store')
  async describe(@Req() request: Request, @Res({ passthrough: true }) response: Response) {
    const { link, person, state } = await this.check(sent, bearerOf(request) ?? '', request, response);
    const name = (id: string) => nameOf(state, id, this.runtime.settings.ownerName);
    return {
      isInvitation: link.terms !== undefined,
      name: link.terms?.name ?? name(link.personId),
      role: person.role,
      from: name(link.createdBy),
    };
  }

  @Post()
  @HttpCode(200)
  join(@Req() request: Request, @Res({ passthrough: true }) response: Response) {
    return this.signIn(sent, bearerOf(request) ?? '', request, response);
  }

  private async signIn(kinds: CredentialKind[], secret: string, request: Request, response: Response) {
    const { link, person } = await this.check(kinds, secret, request, response);
    const { personId } = link;
    const outcome = await this.access.decide({ personId }, redeem(kinds, link.hash));
    if (outcome.secret) this.cookies.signIn(request, response, outcome.secret, { ...person, personId });
    return replyOf(outcome);
  }

  private async check(kinds: CredentialKind[], secret: string, request: Request, response: Response) {
    const hash = hashOf(secret);
    const { state } = await this.attempts.look(request, hash);
    const link = liveCredential(state, kinds, hash, new Date());
    const person = link && (link.terms ?? state.people.get(link.personId));
    if (person) return { link, person, state };
    this.attempts.failed(request, response);
    throw Problem.of(invalidLink);
  }
}
