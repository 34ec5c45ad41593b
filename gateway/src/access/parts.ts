import type { Provider, Type } from '@nestjs/common';
import { APP_GUARD } from '@nestjs/core';
import { Access } from '#access';
import { Runtime } from '#service';
import { AccessController } from './access.controller.js';
import { SignInGuard } from './sign-in.guard.js';

export const accessControllers: Type[] = [AccessController];

export const accessProviders: Provider[] = [
  {
    provide: Access,
    inject: [Runtime],
    useFactory: ({ log, settings }: Runtime) => new Access(log, settings.ownerToken),
  },
  { provide: APP_GUARD, useClass: SignInGuard },
];
