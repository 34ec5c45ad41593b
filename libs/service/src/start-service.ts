import { setTimeout as sleep } from 'node:timers/promises';
import type { Subscription } from '@nats-io/transport-node';
import type { INestMicroservice } from '@nestjs/common';
import { NestFactory } from '@nestjs/core';
import { type MicroserviceOptions, ServerNats } from '@nestjs/microservices';
import type { ServiceDefinition } from './definition.js';
import { FailingCommands } from './failing-commands.js';
import type { Runtime } from './runtime.js';
import { ServiceModule } from './service.module.js';

/** Nest unsubscribes as it closes, which drops the commands that NATS had already sent this way. */
class DrainingServer extends ServerNats {
  override async close(): Promise<void> {
    const { subscriptions } = this as unknown as { subscriptions: Subscription[] };
    const drained = Promise.allSettled(subscriptions.map((subscription) => subscription.drain()));
    await Promise.race([drained, sleep(1_000, undefined, { ref: false })]);
    await super.close();
  }
}

/** Starts a service that answers commands. Its replicas share a queue group, so each command reaches one. */
export async function startService(service: ServiceDefinition, runtime: Runtime): Promise<INestMicroservice> {
  const options = { ...runtime.bus.options, queue: service.name, gracefulShutdown: true, gracePeriod: 5_000 };
  const app = await NestFactory.createMicroservice<MicroserviceOptions>(ServiceModule.of(service, runtime), {
    strategy: new DrainingServer(options),
    abortOnError: false,
  });
  app.useGlobalFilters(new FailingCommands(service.name, runtime));
  await app.listen();
  // Its subscriptions must have reached the server before anyone is told that it is up.
  await app.unwrap<Runtime['bus']['connection']>().flush();
  return app;
}
