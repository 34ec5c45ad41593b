import { Controller, Get, Post, Req, Res } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import type { Request, Response } from 'express';
import type { z } from 'zod';
import { Access, nameOf, type Pass } from '#access';
import { Runtime } from '#service';
import { accepted, Replies } from '../http/openapi.js';
import { meView, nameList } from './access.views.js';
import { abilitiesOf } from './policy.js';
import { bearerOf, cookieOf, Cookies } from './secrets.js';
import { Holder } from './sign-in.guard.js';

@ApiTags('access')
@Controller('api')
export class AccessController {
  private readonly cookies: Cookies;
  private readonly ownerName: string;

  constructor(
    private readonly access: Access,
    { settings }: Runtime,
  ) {
    this.cookies = new Cookies(settings);
    this.ownerName = settings.ownerName;
  }

  @Get('me')
  @Replies(200, meView, 'The person who is signed in, and what this credential may do')
  async me(
    @Holder() pass: Pass,
    @Req() request: Request,
    @Res({ passthrough: true }) response: Response,
  ): Promise<z.infer<typeof meView>> {
    const { personId: id, ...terms } = pass;
    if (!bearerOf(request)) this.cookies.markForConsole(request, response, pass);
    const name = nameOf((await this.access.read()).state, id, this.ownerName);
    return { id, name, ...terms, may: abilitiesOf(pass) };
  }

  @Get('names')
  @Replies(200, nameList, 'The name of everyone who may be the actor of an event, the revoked included')
  async names(): Promise<z.infer<typeof nameList>> {
    const { state } = await this.access.read();
    return {
      people: [...state.people.keys()].map((id) => ({ id, name: nameOf(state, id, this.ownerName) })),
    };
  }

  @Post('sign-out')
  @Replies(200, accepted, "The browser's cookie is withdrawn")
  async signOut(
    @Holder() { personId }: Pass,
    @Req() request: Request,
    @Res({ passthrough: true }) response: Response,
  ): Promise<object> {
    await this.access.withdraw(cookieOf(request) ?? '', personId);
    this.cookies.signOut(request, response);
    return {};
  }
}
