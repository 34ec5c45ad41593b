import type { INestMicroservice } from '@nestjs/common';
import { NestFactory } from '@nestjs/core';
import { type NatsOptions, Transport } from '@nestjs/microservices';
import type { ServiceDefinition } from './definition.js';
import type { Runtime } from './runtime.js';
import { ServiceModule } from './service.module.js';

/** Starts a service that answers commands. Its replicas share a queue group, so each command reaches one. */
export async function startService(service: ServiceDefinition, runtime: Runtime): Promise<INestMicroservice> {
  const options = { ...runtime.bus.options, queue: service.name, gracefulShutdown: true, gracePeriod: 5_000 };
  const app = await NestFactory.createMicroservice<NatsOptions>(ServiceModule.of(service, runtime), {
    transport: Transport.NATS,
    options,
    abortOnError: false,
  });
  await app.listen();
  // Its subscriptions must have reached the server before anyone is told that it is up.
  await app.unwrap<Runtime['bus']['connection']>().flush();
  return app;
}
