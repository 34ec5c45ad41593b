import type { Provider, Type } from '@nestjs/common';
import { APP_GUARD } from '@nestjs/core';
import { Access } from '#access';
import { Runtime } from '#service';
import { AccessController } from './access.controller.js';
import { Asks } from './asks.js';
import { OpenResponses } from './open-responses.js';
import { PeopleController } from './people.controller.js';
import { SignInController } from './sign-in.controller.js';
import { SignInGuard } from './sign-in.guard.js';
import { BearerTokensController } from './tokens.controller.js';

export const accessControllers: Type[] = [
  SignInController,
  AccessController,
  PeopleController,
  BearerTokensController,
];

export const accessProviders: Provider[] = [
  { provide: Access, inject: [Runtime], useFactory: ({ log }: Runtime) => Access.of(log) },
  Asks,
  OpenResponses,
  { provide: APP_GUARD, useClass: SignInGuard },
];
