import { type CanActivate, createParamDecorator, type ExecutionContext, Injectable } from '@nestjs/common';
import { Reflector } from '@nestjs/core';
import type { Request, Response } from 'express';
import { Access, everything, firstOwner, hashOf, type Pass, passOf } from '#access';
import { Runtime } from '#service';
import { Problem, replyOf } from '../http/problem.js';
import { Asks } from './asks.js';
import { Attempts } from './attempts.js';
import type { SignedRequest } from './caller.js';
import { OpenResponses } from './open-responses.js';
import { judge } from './policy.js';
import { RateLimit } from './rate-limit.js';
import { bearerOf, cookieOf } from './secrets.js';

export const perMinute = { commands: 600, failedCredentials: 200, failedSignIns: 30 };

/** Stopping a script that has used up the allowance must not have to wait for it. */
const neverLimited = ['/api/tokens/:id', '/api/sign-out'];

const operatorPass: Pass = { personId: firstOwner, role: 'owner', grants: everything };

type Admitted = SignedRequest & { pass: Pass };

export const Public = Reflector.createDecorator<undefined, boolean>({ transform: () => true });

/** What the caller may reach, for a route that lists things. */
export const Holder = createParamDecorator(
  (_, context) => context.switchToHttp().getRequest<Admitted>().pass,
);

const unauthenticated = () =>
  new Problem(
    'unauthenticated',
    'Sign in with a link from an owner or from "mutirao link", or send a bearer token from "mutirao token".',
  );

/** Closed by default: a route is open only if it says so, and any other goes by the policy. */
@Injectable()
export class SignInGuard implements CanActivate {
  private readonly commands = new RateLimit(perMinute.commands, 'commands from one person');
  private readonly attempts: Attempts;
  private readonly operatorHash?: string;
  private readonly sites: string[];

  constructor(
    access: Access,
    private readonly asks: Asks,
    private readonly openResponses: OpenResponses,
    private readonly reflector: Reflector,
    private readonly runtime: Runtime,
  ) {
    const { ownerToken, sites } = runtime.settings;
    this.attempts = new Attempts(access, perMinute.failedCredentials, 'wrong credentials');
    this.operatorHash = ownerToken && hashOf(ownerToken);
    this.sites = sites.map(({ id }) => id);
  }

  async canActivate(context: ExecutionContext): Promise<boolean> {
    if (this.reflector.getAllAndOverride(Public, [context.getHandler(), context.getClass()])) return true;
    const http = context.switchToHttp();
    const request = http.getRequest<Admitted>();
    const token = bearerOf(request);
    const secret = token ?? cookieOf(request);
    if (!secret) throw unauthenticated();

    const hash = hashOf(secret);
    request.pass =
      token && hash === this.operatorHash
        ? operatorPass
        : await this.admit(request, http.getResponse(), token ? 'token' : 'cookie', hash);
    request.personId = request.pass.personId;
    return true;
  }

  private async admit(request: Request, response: Response, kind: 'token' | 'cookie', hash: string) {
    const { state, seq } = await this.attempts.look(request, hash);
    const pass = passOf(state, kind, hash, new Date());
    if (!pass) {
      this.attempts.failed(request, response);
      throw unauthenticated();
    }

    const ask = await this.asks.of(request, pass);
    const isRead = ask.method === 'GET';
    if (!isRead && kind === 'cookie') this.requireOwnOrigin(request);
    if (!isRead && !neverLimited.includes(ask.route)) this.commands.take(pass.personId, response);
    replyOf(judge(pass, ask, this.sites));
    if (isRead) {
      this.openResponses.watch(response, seq, (later) => {
        const held = passOf(later, kind, hash, new Date());
        return held !== undefined && !judge(held, ask, this.sites).refusal;
      });
    }
    return pass;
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
